"""The error that the commands turn into one sentence and exit code 2."""


class Mistake(Exception):
    """Something that the user can put right, in one plain sentence."""
