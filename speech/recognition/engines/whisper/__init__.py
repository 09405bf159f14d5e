"""Whisper without torch: `convert` makes ONNX graphs of it once, and `network` runs them."""

ENCODER, DECODER, EMBEDDINGS, VOCABULARY = "encoder.onnx", "decoder.onnx", "embeddings.npy", "vocabulary.json"
FILES = (ENCODER, DECODER, EMBEDDINGS, VOCABULARY, "encoder.weights", "decoder.weights")
HEAD_SIZE = 64  # in every size of Whisper
