"""Each voice runs in a worker, where its `speak(text, speed)` returns an audio file's bytes."""
