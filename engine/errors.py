"""Failures that a user can act on. Each message is one line that names the cause and the fix."""


class LeianError(Exception):
    """Base of every failure that is reported without a traceback."""


class InputError(LeianError):
    """A query, file, option or setting cannot be used as given."""


class SetupError(InputError):
    """This host's settings or indexes are at fault, so every input would fail alike."""


class NotFoundError(LeianError):
    """No judgment, search or job has the given id."""


class ModelError(LeianError):
    """A checkpoint or its encoder is missing or does not match."""


class UnavailableError(LeianError):
    """A server is down or a lock is held: the same call may work later."""
