"""The one error that leaves this package."""


class SpeechError(Exception):
    """Its message is one plain sentence for a user."""
