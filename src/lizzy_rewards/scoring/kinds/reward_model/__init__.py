"""The `reward_model` kind: a classifier that vLLM, SGLang or Text Embeddings Inference serves."""
