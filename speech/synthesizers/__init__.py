"""The voices, as they run inside a worker. Each has `speak(text)`, which returns an audio file's bytes."""
