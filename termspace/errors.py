"""Every failure that a user can cause or cure. The message names the cause and the cure."""

from collections.abc import Sequence


class TermspaceError(Exception):
    """Base of all errors that are shown to a user without a traceback."""


class InvalidInputError(TermspaceError):
    """A file, a setting or a request is wrong."""


class NotFoundError(TermspaceError):
    """A space, build, model or term does not exist."""

    def __init__(self, cause: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(f"{cause}. Did you mean: {', '.join(suggestions)}?" if suggestions else cause)
        self.cause = cause
        self.suggestions = list(suggestions)


class ConflictError(TermspaceError):
    """Another editor has changed the same thing meanwhile. The message gives her change."""


class UnavailableError(TermspaceError):
    """The database or the service cannot be reached now."""


class DiskFullError(UnavailableError):
    """Waiting will not help. The message is fit for an editor to see."""

    def __init__(self) -> None:
        super().__init__(
            "the database's disk is full, so nothing can be saved; "
            "whoever runs Termspace must free some space, or run: ingest prune --keep 0 --space NAME"
        )


class DeadlineError(TermspaceError):
    """The answer was not ready in the time allowed."""


class OverloadedError(TermspaceError):
    """The service has too many calls in hand. Try again shortly."""


class UnauthenticatedError(TermspaceError):
    """The token is missing, unknown or revoked."""


class ForbiddenError(TermspaceError):
    """The token, or the calling page, may not do this."""
