"""This package speaks and listens, and knows no game."""
