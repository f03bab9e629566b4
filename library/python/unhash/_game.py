"""The module's functions, and the methods of a game."""

import json
from collections.abc import Iterable, Iterator
from typing import Literal

from . import _native
from ._convert import (WORD, FilePath, c_keys, c_lines, c_options, c_paths, c_text,
                       from_hex_notation, guess_batches, member_batches, number_of_digits,
                       record_of)
from ._handle import Handle, Progress
from ._records import Candidate, Changes, Name, Outcome, SearchOutcome, Status


def hash(name: str | bytes, scheme: FilePath) -> int:
    """The hash of a name, under a built-in scheme or that of a TOML file."""
    key = _native.Key()
    _native.call("hash", c_text(name), c_text(scheme), key)
    return int(key.high * WORD + key.low)


def open(path: FilePath, *, create: bool = True, wait: bool = False,
         device: Literal["auto", "cpu", "cuda"] = "auto", threads: int | None = None,
         memory: int | None = None) -> "Game":
    """Opens a game's database.

    With `wait`, a call waits while another process writes to it, and raises no BusyError.
    `memory` is the bytes of host memory that a search stays within.
    """
    return Game(Handle(c_text(path), c_options(create=create, wait=wait, device=device,
                                               threads=threads, memory=memory)))


def changes_in(reply: str) -> Changes:
    return record_of(Changes, json.loads(reply))


class Game:
    """An open database. Any thread may use it, and the calls that change it take turns.

    `scheme` may be left out where the game has only one. `source` is what the database records as
    the origin of an input. `progress` gets each Event, on the thread that made the call; without
    it, warnings go to Python's `warnings`. `time` is in seconds.
    """

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._handle.close()

    def cancel(self) -> None:
        """Ends the calls that are at work. A search keeps what it has found, and returns."""
        self._handle.cancel()

    def add_hashes(self, hashes: Iterable[int], *, scheme: FilePath | None = None,
                   source: FilePath | None = None) -> Changes:
        """Makes these hashes targets."""
        options = c_options(scheme=scheme, source=source)
        return changes_in(self._handle.run("add_keys", *c_keys(hashes), options))

    def import_files(self, *paths: FilePath, scheme: FilePath | None = None,
                     keys: Iterable[FilePath] = (), layouts: Iterable[FilePath] = (),
                     progress: Progress = None) -> Changes:
        """Reads the hashes of archives, hash lists and folders.

        `keys` are PEM files for BHD5. `layouts` are TOML files that describe an archive's table.
        """
        options = c_options(scheme=scheme, keys=keys, layouts=layouts)
        return changes_in(self._handle.run("import", *c_paths(paths), options, progress=progress))

    def harvest(self, *paths: FilePath, keys: Iterable[FilePath] = (),
                layouts: Iterable[FilePath] = (), oodle: FilePath | None = None,
                time: float | None = None, progress: Progress = None) -> Changes:
        """Keeps what files, folders and the members of archives mention, and makes names of it."""
        options = c_options(keys=keys, layouts=layouts, oodle=oodle, time=time)
        return changes_in(self._handle.run("harvest", *c_paths(paths), options, progress=progress))

    def add_members(self, members: Iterable[tuple[int, bytes | bytearray | memoryview]], *,
                    scheme: FilePath | None = None, source: FilePath | None = None,
                    progress: Progress = None) -> Changes:
        """Imports and harvests an archive that you read yourself, as pairs of hash and bytes."""
        return changes_in(self._handle.run("add_members", c_options(scheme=scheme, source=source),
                                           batches=member_batches(members), progress=progress))

    def learn(self, names: Iterable[str], *, source: FilePath | None = None) -> Changes:
        """Takes names that are known to be the game's. One that matches nothing still teaches."""
        return changes_in(self._handle.run("learn", c_lines(names), c_options(source=source)))

    def guess(self, guesses: Iterable[str], *, source: FilePath | None = None) -> Changes:
        """Scores the guesses that match, and keeps nothing of the others."""
        return changes_in(self._handle.run("guess", c_options(source=source),
                                           batches=guess_batches(guesses)))

    def accept(self, *names: str, family: bool = False) -> Changes:
        """Makes names known. With `family`, those that were found with them too."""
        return changes_in(self._handle.run("accept", c_lines(names), c_options(family=family)))

    def reject(self, *names: str, family: bool = False) -> Changes:
        """Rules names out. With `family`, those that were found with them too."""
        return changes_in(self._handle.run("reject", c_lines(names), c_options(family=family)))

    def recover(self, *, effort: int | None = None, time: float | None = None, seed: int = 0,
                archives: Iterable[str] = (), under: str | None = None, hints: Iterable[str] = (),
                progress: Progress = None) -> Outcome:
        """Finds names for the targets that have none, as `unhash recover` does."""
        options = c_options(effort=effort, time=time, seed=seed, archives=archives, under=under,
                            hints=hints)
        reply = self._handle.run("recover", options, progress=progress)
        return record_of(Outcome, json.loads(reply))

    def search(self, pattern: str, *, words: Iterable[str] | None = None, scheme: str | None = None,
               time: float | None = None, archives: Iterable[str] = (), under: str | None = None,
               progress: Progress = None) -> SearchOutcome:
        """Tries every name that fits a pattern. `words` are what its <word> stands for."""
        options = c_options(words=words, scheme=scheme, time=time, archives=archives, under=under)
        reply = json.loads(self._handle.run("search", c_text(pattern), options, progress=progress))
        reply["recovered"] = [from_hex_notation(name) for name in reply["recovered"]]
        reply["candidates"] = [Candidate(from_hex_notation(each["name"]), each["confidence"])
                               for each in reply["candidates"]]
        return record_of(SearchOutcome, reply)

    def name(self, hash: int, *, scheme: str | None = None) -> str | None:
        """The known or recovered name of a hash, if it has one."""
        return self.look_up([hash], scheme=scheme)[0]

    def look_up(self, hashes: Iterable[int], *, scheme: str | None = None) -> list[str | None]:
        """The same for many hashes, and far quicker than one by one."""
        lines = self._handle.read("look_up", *c_keys(hashes), c_options(scheme=scheme))
        return [name or None for name in lines.split("\n")[:-1]]

    def names(self, *statuses: Status, scheme: str | None = None) -> Iterator[Name]:
        """Each target's best name, sorted, if it is known or recovered, or of `statuses`."""
        options = c_options(format="jsonl", status=",".join(statuses) or None, scheme=scheme)
        rows = map(json.loads, self._handle.read("export", options).split("\n")[:-1])
        return (Name(from_hex_notation(row["name"]), number_of_digits(row["hash"]), row["scheme"],
                     row["status"], float(row["confidence"]), row["strategy"]) for row in rows)

    def unnamed(self, *, scheme: str | None = None) -> list[int]:
        """The hashes that have no known or recovered name."""
        lines = self._handle.read("export", c_options(format="cdtb", unknown=True, scheme=scheme))
        return [number_of_digits(line) for line in lines.splitlines()]
