"""Typed text becomes plain words, and the words become sound."""
