"""What the calls of a game return."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Status = Literal["known", "recovered", "candidate", "rejected"]


@dataclass(frozen=True)
class Event:
    """What a call tells while it is at work."""

    kind: Literal["progress", "note", "warning"]
    text: str
    seconds: float  # Progress only: how long the step has run.
    share_done: float  # Progress only: from 0 to 1, where that is known.


@dataclass(frozen=True)
class Changes:
    """What came of giving hashes, names or verdicts."""

    run: int  # Its number, for `unhash undo`.
    read: int  # How many names were given.
    matched: int  # How many of them hash to a target.
    known: int  # Names that are known now, and were not before.
    recovered: int  # Matches that were scored, and accepted.
    named: int  # The game's targets that have a name now.
    targets: int  # All the game's targets.


@dataclass(frozen=True)
class Outcome:
    """What came of a search."""

    run: int
    outcome: Literal["complete", "out of time", "interrupted"]
    share_done: float
    exhausted: bool  # It ended before its time, since more would have found nothing.
    seconds: float
    device: str
    found: int
    named: int
    targets: int
    expected_false_names: float  # Among all the game's recovered names.


class Candidate(NamedTuple):
    name: str
    confidence: float


@dataclass(frozen=True)
class SearchOutcome(Outcome):
    recovered: list[str]
    candidates: list[Candidate]  # The best ten.
    not_kept: int  # Matches that were too unlikely to store.


class Name(NamedTuple):
    name: str
    hash: int
    scheme: str
    status: Status
    confidence: float
    strategy: str
