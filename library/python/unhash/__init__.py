"""Recovers the hashed file names of games. docs/library.md is the manual.

    with unhash.open("game.db") as game:
        game.import_files("GameFolder")
        game.harvest("GameFolder")
        game.recover(time=60)
        print(game.name(0x1234ABCD))
"""

from ._errors import (BusyError, CancelledError, DeviceError, Error, InputError, InputWarning,
                      InternalError, StorageError, UsageError)
from ._game import Game, hash, open
from ._native import VERSION as __version__
from ._records import Candidate, Changes, Event, Name, Outcome, SearchOutcome

__all__ = [
    "BusyError", "CancelledError", "Candidate", "Changes", "DeviceError", "Error", "Event", "Game",
    "InputError", "InputWarning", "InternalError", "Name", "Outcome", "SearchOutcome",
    "StorageError", "UsageError", "__version__", "hash", "open",
]
