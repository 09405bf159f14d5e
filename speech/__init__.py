"""Voices, recognizers, their models, the microphone and the speaker. Knows no game."""
