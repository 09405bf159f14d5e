"""The host marks lines with this, without importing any sound library."""


class Reusable(str):
    """This text is known to hold no player's answer or title, so its sound may be kept on disk.

    Whatever is made from it is a plain string again, so a mistake can only keep too little.
    """

    __slots__ = ()
