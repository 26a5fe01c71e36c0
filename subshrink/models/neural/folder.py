"""The files of a trained neural model's folder."""

MANIFEST_FILE, ENCODER_FILE, TOKENIZER_FILE = "model.json", "encoder.onnx", "tokenizer.json"
FORMAT = {"model": "neural", "version": 1}
