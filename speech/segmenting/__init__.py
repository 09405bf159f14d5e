"""Sound becomes stretches of speech, and laughter."""
