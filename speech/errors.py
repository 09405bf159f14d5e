class SpeechError(Exception):
    """No other error leaves this package, and its message is one plain sentence for a user."""
