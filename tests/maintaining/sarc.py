import functools
import struct
from pathlib import Path


def sarc_hash(name):
    return functools.reduce(lambda value, byte: (value * 101 + byte) % 2**32, name.encode(), 0)


def write_sarc(file, members):
    """A SARC archive that carries no names. `members` maps a name to its bytes."""
    table, contents = b"", b""
    for name in sorted(members, key=sarc_hash):
        table += struct.pack("<4I", sarc_hash(name), 0, len(contents),
                             len(contents) + len(members[name]))
        contents += members[name]
    index = struct.pack("<4sHHI", b"SFAT", 12, len(members), 101) + table + b"SFNT\x08\0\0\0"
    start = 20 + len(index)
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_bytes(struct.pack("<4sHHIII", b"SARC", 20, 0xFEFF, start + len(contents),
                                       start, 256) + index + contents)
    return file
