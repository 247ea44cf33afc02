PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000
TOOLS ?= .cache
BIN := $(VENV)/bin
INSTALL ?= $(BIN)/pip install

.PHONY: run test test-fast test-integrations test-faults test-image openapi bench bench-rollouts bench-step bench-code bench-alerts bench-audits bench-scale bench-capture lint constraints

run: $(VENV)/.server
	@$(BIN)/lizzy serve --port $(PORT)

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m 'not thorough' $(ARGS)

# Scorers, parsers and the planner, with no server or database.
test-fast: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal -m 'not slow' --hypothesis-profile quick $(ARGS)

# Real judges and trainers. The first run downloads them into $(TOOLS).
test-integrations: $(VENV)/.dev
	tests/integrations/setup.sh $(TOOLS)
	LIZZY_TEST_TOOLS=$(TOOLS) $(BIN)/pytest -s --timeout 3600 tests/integrations/test_*.py $(ARGS)

# Two replicas on Postgres behind nginx, killed and overloaded. It needs nginx, Caddy and wrk.
test-faults: $(VENV)/.dev
	$(BIN)/pytest -s --timeout 900 tests/faults/test_*.py $(ARGS)
	$(BIN)/pytest -q -m thorough

# The Dockerfile, built and run with no Docker engine. It needs root, buildah and debootstrap.
test-image: $(VENV)/.dev
	$(BIN)/pytest -s --timeout 1800 tests/image/test_*.py $(ARGS)

bench: $(VENV)/.dev $(TOOLS)/eval-protocol/ready
	$(BIN)/python -m benchmarks.scoring --eval-protocol $(TOOLS)/eval-protocol/bin/python $(ARGS)

bench-rollouts: $(VENV)/.dev
	$(BIN)/python -m benchmarks.rollouts $(ARGS)

bench-step: $(VENV)/.dev
	$(BIN)/python -m benchmarks.step $(ARGS)

bench-code: $(VENV)/.dev
	$(BIN)/python -m benchmarks.runtimes

bench-alerts: $(VENV)/.dev
	$(BIN)/python -m benchmarks.alerts

bench-audits: $(VENV)/.dev
	$(BIN)/python -m benchmarks.audits

bench-scale: $(VENV)/.dev
	$(BIN)/python -m benchmarks.scale $(ARGS)
	$(BIN)/python -m benchmarks.tasks

bench-capture: $(VENV)/.dev
	$(BIN)/python -m benchmarks.capture $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --python-version 3.10 --follow-imports silent src/lizzy_rewards/client src/lizzy_rewards/decoded
	$(BIN)/lint-imports

openapi: $(VENV)/.dev
	$(BIN)/python -m tests.web.test_openapi

# Pins what is installed now. To upgrade a package, install its new version first.
constraints: $(VENV)/.dev
	$(BIN)/pip list --format freeze --exclude lizzy-rewards --exclude pip --exclude setuptools --exclude uv > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed; set PYTHON.")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.server: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --quiet -c constraints.txt -e '.[all]'
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --quiet -c constraints.txt -e '.[all,dev]'
	@touch $@ $(VENV)/.server

$(TOOLS)/eval-protocol/ready:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet eval-protocol fastapi jsonschema 'uvicorn[standard]'
	@touch $@
