"""Turns Python's values into the library's, and back.

A name is bytes to the library. Here it is a str, in which bytes that are not UTF-8 stand as lone
surrogates, just as they do in the names that `os.listdir` gives.
"""

import ctypes
import json
import operator
import os
import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar, get_type_hints

from ._errors import InputError, UsageError
from ._native import Key, Member

FilePath = str | os.PathLike[str]
Record = TypeVar("Record")
WORD = 2**64


def c_text(text: FilePath | bytes) -> bytes:
    plain = os.fspath(text)
    data = plain if isinstance(plain, bytes) else plain.encode(errors="surrogateescape")
    if b"\0" in data:
        raise InputError(f"a text holds a zero byte, after {data.partition(bytes(1))[0][-60:]!r}")
    return data


def c_paths(paths: Iterable[FilePath]) -> tuple[object, int]:
    texts = [c_text(path) for path in paths]
    return (ctypes.c_char_p * len(texts))(*texts), len(texts)


def many(texts: Iterable[str]) -> Iterable[str]:
    if isinstance(texts, (str, bytes)):
        raise TypeError(f"give a list such as [{texts!r}], or each letter would count as one")
    return texts


def c_lines(names: Iterable[str]) -> bytes:
    """A name may have its line's end, so that an open file serves as a list."""
    listed = names if isinstance(names, list) else list(many(names))
    text = "\n".join(listed)
    if text.count("\n") >= len(listed):
        for name in listed:
            if "\n" in name[:-1]:
                raise InputError(f"{name[:120]!r} does not fit on one line")
    return c_text(text)


def c_key(number: int) -> Key:
    number = operator.index(number)
    if not 0 <= number < WORD**2:
        raise InputError(f"{number} is no hash: give a signed one as, say, `n & 0xFFFFFFFF`")
    return Key(number % WORD, number // WORD)


def c_keys(hashes: Iterable[int]) -> tuple[object, int]:
    if isinstance(hashes, (bytes, bytearray)):
        raise TypeError("give hashes as ints, or each byte would count as one")
    numbers = list(hashes)
    try:
        # Most hashes have no high word, and this way is ten times as quick.
        words = array("Q", bytes(16 * len(numbers)))
        words[::2] = array("Q", numbers)
        return (Key * len(numbers)).from_buffer(words), len(numbers)
    except OverflowError:
        return (Key * len(numbers))(*map(c_key, numbers)), len(numbers)


def guess_batches(guesses: Iterable[str]) -> Iterator[list[ctypes.c_char_p]]:
    """A line's end in a guess only makes two guesses of it, which does no harm."""
    remaining = iter(many(guesses))

    # Short joins stay in the CPU's cache, and small batches need no fresh pages from the system.
    def texts() -> Iterator[bytes]:
        while some := list(islice(remaining, 512)):
            yield c_text("\n".join(some))

    joined = texts()
    while batch := list(islice(joined, 24)):
        yield [ctypes.c_char_p(b"\n".join(batch))]


def member_batches(members: Iterable[tuple[int, bytes | bytearray | memoryview]],
                   ) -> Iterator[list[Member]]:
    batch: list[Member] = []
    size = 0
    for number, contents in members:
        # A reader may fill its buffer again, so anything but bytes is copied.
        data = contents if isinstance(contents, bytes) else memoryview(contents).tobytes()
        batch.append(Member(c_key(number), data, len(data)))
        size += len(data)
        if size >= 1 << 20 or len(batch) == 1024:
            yield batch
            batch, size = [], 0
    yield batch


def to_hex_notation(text: str) -> str:
    """JSON is Unicode, so other bytes cross it as $HEX[636166e9]."""
    if re.search(r"^\$HEX\[|[\udc80-\udcff]", text):
        return f"$HEX[{c_text(text).hex()}]"
    return text


def from_hex_notation(text: str) -> str:
    if text.startswith("$HEX["):
        return bytes.fromhex(text[5:-1]).decode(errors="surrogateescape")
    return text


def c_options(**options: object) -> bytes | None:
    def plain(value: object) -> object:
        if isinstance(value, (str, os.PathLike)):
            return to_hex_notation(os.fspath(value))
        return [plain(item) for item in value] if isinstance(value, Iterable) else value

    given = {name: plain(value) for name, value in options.items() if value is not None}
    try:
        return json.dumps(given, allow_nan=False).encode() if given else None
    except ValueError:
        raise UsageError(f"an option is not a finite number: {given}") from None


def record_of(kind: type[Record], members: dict[str, Any]) -> Record:
    """It passes over the members that the record lacks."""
    return kind(**{name: members[name] for name in get_type_hints(kind)})


def number_of_digits(digits: str) -> int:
    return int(digits.replace(" ", ""), 16)
