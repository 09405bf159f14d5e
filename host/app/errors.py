"""The commands turn this error into one sentence and exit code 2."""


class Mistake(Exception):
    """The user can put this right, and the message says how in one plain sentence."""
