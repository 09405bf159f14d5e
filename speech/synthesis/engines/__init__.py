"""The voices, as they run inside a worker. Each has `speak(text, speed)`, giving an audio file's bytes."""
