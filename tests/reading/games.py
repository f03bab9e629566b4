"""Invented games whose members mention each other."""

import os
import random
import struct
import time
import zlib
from pathlib import Path

from program import ProgramTest

PICTURE = b"\x89PNG\r\n\x1a\n"


class GameTest(ProgramTest):
    """The archive is a Dunia FAT, whose keys are CRC-32, so every match could be chance."""

    def setUp(self):
        super().setUp()
        self.random = random.Random(5)

    def word(self):
        syllables = self.random.randint(3, 5)
        return "".join(self.random.choice("bdfgklmnprstv") + self.random.choice("aeiou")
                       for _ in range(syllables))

    def words(self, count):
        return [self.word() for _ in range(count)]

    def pack(self, members, program=(), silent=300):
        """`silent` members are mentioned nowhere."""
        members = members | {f"{self.word()}/{self.word()}.bin": b"\0\1" for _ in range(silent)}
        self.names = set(members)
        rows = sorted((zlib.crc32(name.replace("/", "\\").encode()),
                       data.encode() if isinstance(data, str) else data)
                      for name, data in members.items())
        os.makedirs("game", exist_ok=True)
        with open("game/data.fat", "wb") as fat, open("game/data.dat", "wb") as dat:
            fat.write(struct.pack("<4sIII", b"2TAF", 5, 0x0301, len(rows)))
            for key, data in rows:
                high, low = divmod(dat.tell(), 4)
                fat.write(struct.pack("<IIII", key, 0, low << 30 | len(data), high))
                dat.write(data)
            fat.write(bytes(4))
        Path("game/program.bin").write_text("\0" + "\0".join(program) + "\0")
        for file in Path("game").iterdir():
            os.utime(file, (time.time() - 100 * self.random.random() - 10,) * 2)

    def read_game(self, *options, database="g.db"):
        self.unhash("import", database, "game")
        self.unhash("harvest", database, "game")
        self.unhash("recover", database, "--effort", "1", *options)
        return self.found(database)

    def found(self, database="g.db"):
        found = {name.replace("\\", "/") for name in self.exported(database=database)}
        self.assertEqual(found - self.names, set())
        return found
