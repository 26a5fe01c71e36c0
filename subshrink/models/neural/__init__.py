"""The models that run in ONNX Runtime."""
