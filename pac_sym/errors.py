"""The errors that pac-sym raises on purpose."""


class PacSymError(Exception):
    """The base of every error below."""


class InputError(PacSymError, ValueError):
    """A formula, a file or a call could not be used. The command exits with 2."""


class ContradictoryAssumptions(PacSymError, ValueError):
    """Assumptions that cannot hold together. `conflicting` lists them, in LaTeX."""

    def __init__(self, message: str, conflicting: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.conflicting = conflicting


class DerivationError(PacSymError):
    """A step of a derivation does not go through. The command exits with 1."""
