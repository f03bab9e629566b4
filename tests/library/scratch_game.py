"""A new game in a scratch folder. These tests also run in Python 3.10 for Windows."""

import os
import subprocess
import tempfile
import unittest
import zlib

import unhash

PROGRAM = os.environ["UNHASH_PROGRAM"]
ENDLESS = "(early|[a-z]{14})"


def crc(name):
    return zlib.crc32(name.encode(errors="surrogateescape").lower().replace(b"/", b"\\"))


class GameTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="unhash игра ")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        self.game = self.open("g.db")

    def open(self, path, **options):
        game = unhash.open(path, device="cpu", **options)
        self.addCleanup(game.close)
        return game

    def add_targets(self, names, scheme="crc32"):
        hashes = [unhash.hash(name, scheme) for name in names]
        self.game.add_hashes(hashes, scheme=scheme)
        return hashes

    def program(self, *words):
        return subprocess.run([PROGRAM, *words], stdin=subprocess.DEVNULL, capture_output=True,
                              check=True).stdout.decode()
