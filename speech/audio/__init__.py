"""Sound goes out through the speaker, and comes in through the microphone without its echo."""
