"""Whisper runs without torch, on the ONNX graphs that are made when its model is installed."""
