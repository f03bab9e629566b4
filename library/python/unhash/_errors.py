"""What the module raises, and what it warns with."""


class Error(Exception):
    """The base of all the others. The message names the file, the place and the cause."""


class UsageError(Error, ValueError):
    """An argument is wrong."""


class InputError(Error, ValueError):
    """A file, a pattern, a name or a hash is unreadable, malformed or past a limit."""


class StorageError(Error):
    """The database cannot be read or written."""


class BusyError(Error):
    """Another process is writing to the database."""


class DeviceError(Error):
    """The GPU is missing, or has failed."""


class InternalError(Error):
    """Memory ran out, or unhash has a bug."""


class CancelledError(Error):
    """`Game.cancel` ended a call, which changed nothing."""


class InputWarning(UserWarning):
    """A part of the input was passed over, or looks wrong."""


# By the values of unhash_status.
ERROR_OF_STATUS: dict[int, type[Error]] = {
    2: UsageError, 3: InputError, 4: StorageError, 5: BusyError, 6: DeviceError,
    70: InternalError, 130: CancelledError,
}
