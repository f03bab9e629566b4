"""Runs the real program in a scratch folder."""

import contextlib
import os
import signal
import sqlite3
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ.get("UNHASH_PROGRAM", str(ROOT / "build/unhash"))
UNDER_WINE = "UNHASH_WINE" in os.environ
# Windows has no "?" in a file's name, and no SIGTERM.
AWKWARD = "unhash 100%# " if UNDER_WINE else "unhash 100%?# "
STOP = signal.SIGINT if UNDER_WINE else signal.SIGTERM


def crc(name):
    return f"0x{zlib.crc32(name.encode()):08x}"


def sarc(names):
    """An archive that has a byte for each name, and does not carry the names."""
    def key(name):
        return sum(byte * 101**place for place, byte in enumerate(name.encode()[::-1])) % 2**32

    table = b"".join(struct.pack("<4I", value, 0, place, place + 1)
                     for place, value in enumerate(sorted(map(key, names))))
    start = 40 + len(table)
    return (struct.pack("<4sHHIIHH", b"SARC", 20, 0xFEFF, start + len(names), start, 256, 0)
            + struct.pack("<4sHHI", b"SFAT", 12, len(names), 101) + table
            + struct.pack("<4sHH", b"SFNT", 8, 0) + b"x" * len(names))


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix=AWKWARD)))
        self.enterContext(contextlib.chdir(self.folder))

    def unhash(self, *words, lines=(), code=0, **options):
        done = subprocess.run([PROGRAM, *words], input="".join(f"{line}\n" for line in lines),
                              capture_output=True, text=True, errors="replace", **options)
        self.errors = done.stderr
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stdout

    def write(self, file, lines):
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        Path(file).write_text("".join(f"{line}\n" for line in lines))
        return file

    def make_example(self):
        subprocess.run(["bash", ROOT / "example/make-game", "."], check=True)

    def add_targets(self, names, database="g.db"):
        self.unhash("import", database, "-", "--scheme", "crc32", lines=map(crc, names))

    def exported(self, *words, database="g.db"):
        return self.unhash("export", database, *words).splitlines()

    def sql(self, statement, database="g.db"):
        with contextlib.closing(sqlite3.connect(database)) as connection, connection:
            return connection.execute(statement).fetchall()

    def statuses(self, database="g.db"):
        return dict(self.sql("SELECT name, status FROM names", database))
