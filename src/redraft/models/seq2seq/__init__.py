"""Encoder-decoder Transformers on ONNX Runtime, and search over them."""
