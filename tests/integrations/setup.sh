#!/usr/bin/env bash
# Fetches what the integration tests need into the folder named first: llama.cpp, a judge model and trainers.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1" && cd "$1"

[ -x llama/bin/llama-server ] || micromamba create -y -q -p "$PWD/llama" -c conda-forge 'llama.cpp=*=cpu*'

[ -x python3.10/bin/python ] || micromamba create -y -q -p "$PWD/python3.10" -c conda-forge python=3.10 pip

if [ ! -e train/ready ]; then
  python3 -m venv train
  train/bin/pip install -q -r "$root/tests/integrations/requirements.txt" gguf
  train/bin/pip install -q --no-deps -e "$root"  # as a trainer's pinned environment would take the client
  touch train/ready
fi

# The `train` extra, as a user installs it.
if [ ! -e recipes/ready ]; then
  python3 -m venv recipes
  recipes/bin/pip install -q -r "$root/tests/integrations/requirements.txt" -e "$root[train]"
  touch recipes/ready
fi

# Their reward code runs without their GPU libraries, which are left out.
if [ ! -e train/other-trainers ]; then
  train/bin/pip install -q aiohttp codetiming hydra-core orjson pillow pylatexenc ray==2.61.0 tensordict torchdata
  train/bin/pip install -q --no-deps --ignore-requires-python verl==0.9.1 openrlhf==0.11.2
  touch train/other-trainers
fi

# Any chat model in GGUF will do as judge.gguf. Without one, a converter makes it from SmolLM2.
if [ ! -e judge.gguf ]; then
  converter=${LIZZY_TEST_GGUF_CONVERTER:-$root/../shared/tools/smollm_to_gguf.py}
  [ -e "$converter" ] || { echo "Put a chat model at $PWD/judge.gguf." >&2; exit 1; }
  train/bin/hf download HuggingFaceTB/SmolLM2-360M-Instruct \
    model.safetensors config.json tokenizer.json tokenizer_config.json --local-dir smol
  train/bin/python "$converter" smol judge.gguf
fi
