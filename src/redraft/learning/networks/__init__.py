"""Transformers in PyTorch, for training. Editing runs them from their files, on ONNX Runtime."""
