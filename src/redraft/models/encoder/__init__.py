"""The multilingual encoder on ONNX Runtime. It aligns words, parses them, and compares sentences."""
