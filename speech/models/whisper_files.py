"""The conversion writes these files, and the recognizer reads them."""

ENCODER, DECODER, EMBEDDINGS, VOCABULARY = "encoder.onnx", "decoder.onnx", "embeddings.npy", "vocabulary.json"
FILES = (ENCODER, DECODER, EMBEDDINGS, VOCABULARY, "encoder.weights", "decoder.weights")
HEAD_SIZE = 64  # Every size of Whisper has attention heads this wide.
