"""The errors that kolmosym raises on purpose."""


class KolmosymError(Exception):
    """A call or a file that cannot be used. The message gives the place and the remedy."""
