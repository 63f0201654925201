"""What the server refuses, and what it warns of."""

import inspect
import warnings


class LatentError(Exception):
    """A refusal or a failure. `code` is the server's, such as `NOT_FOUND`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]"


class LatentWarning(UserWarning):
    """Something that an import left out, or a reason to distrust a fit."""


def warn(message: str) -> None:
    """Warns at the line of the user's code that called this package."""
    level = 1
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(message, LatentWarning, stacklevel=level)
