"""A small game whose database holds something of every kind, and the means to run the program."""

import contextlib
import http.client
import json
import os
import re
import sqlite3
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import PROGRAM, UNDER_WINE

SCRIPT = "ui/<script>window.pwned=1</script><img src=x onerror=window.pwned=1>.png"
CONTROL = "ui/\x1b[31mred\u009d.png"
LEGACY = os.fsdecode(b"ui/caf\xe9.png")
# A command line of Windows holds only Unicode.
LEGACY_ARGUMENT = f"$HEX[{os.fsencode(LEGACY).hex()}]" if UNDER_WINE else LEGACY
AWKWARD = "it's (old) [1]"
SHIPS = [f"ships/{ship}_hull.dds" for ship in ("red", "blue", "green", "gold", "grey")]
KNOWN = SHIPS + ["UI/Title.png", SCRIPT, CONTROL, LEGACY, f"{AWKWARD}/red.txt",
                 f"{AWKWARD}/blue.txt"]
# With a multiplier of 31, "an" and "c0" are the same to the hash.
RECOVERED, RECOVERED_RIVAL = "ships/cyan_hull.dds", "ships/cyc0_hull.dds"
LEAD, LEAD_RIVAL = "voice/german/intro.ogg", "voice/germc0/intro.ogg"
FAMILY = [LEAD, "voice/german/outro.ogg", "voice/german/boss.ogg"]
HIDDEN = ["ships/black_hull.dds", f"{AWKWARD}/red_blue.txt"]
TABLE = [SHIPS[0], HIDDEN[0], *SHIPS[1:], RECOVERED, KNOWN[-2], HIDDEN[1], KNOWN[-1]]
TARGETS = KNOWN + [RECOVERED] + FAMILY + HIDDEN


def js5(name):
    value = 0
    for byte in name.encode("latin-1", "surrogateescape").lower():
        value = (value * 31 + byte) % 2**32
    return value


def hex_of(name):
    return f"{js5(name):08x}"


def in_json(name):
    return f"$HEX[{os.fsencode(name).hex()}]" if name == LEGACY else name


class GameTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="unhash it's ")))
        self.db = self.folder / "game.db"
        self.load("js5", [hex_of(name) for name in TARGETS], KNOWN)
        self.add_search_results()

    def unhash(self, command, *words, stdin=b"", code=0):
        done = subprocess.run([PROGRAM, command, self.db, *words], input=stdin, capture_output=True)
        self.errors = done.stderr.decode()
        self.assertEqual(done.returncode, code, self.errors)
        return done.stdout.decode()

    def load(self, scheme, hashes, known):
        self.unhash("import", "-", "--scheme", scheme, stdin="\n".join(hashes).encode())
        (self.folder / "known.txt").write_bytes(os.fsencode("\n".join(known)))
        self.unhash("learn", self.folder / "known.txt")

    def query(self, *words, **options):
        return json.loads(self.unhash("query", "--json", *words, **options))

    def names(self, *words, **options):
        return [hit["name"] for hit in self.query(*words, **options)]

    def status(self, name):
        return self.query(name)[0]["status"]

    def sql(self, statement, *values):
        with contextlib.closing(sqlite3.connect(self.db)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def add_search_results(self):
        [(self.run_id,)] = self.sql(
            "INSERT INTO runs (command, device, seconds, outcome, targets, named) "
            "VALUES ('recover', 'cpu', 30, 'complete', ?, ?) RETURNING id",
            len(TARGETS), len(KNOWN) + 1)
        self.sql("INSERT INTO run_strategies VALUES (?, 'swap', 2e6, 5e9, 30, 6, 1)", self.run_id)
        for name, status, confidence, family in [
                (RECOVERED, "recovered", 0.9996, None), (RECOVERED_RIVAL, "candidate", 2e-4, None),
                (LEAD, "candidate", 0.9, "german"), (LEAD_RIVAL, "candidate", 0.05, None),
                (FAMILY[1], "candidate", 0.8, "german"), (FAMILY[2], "candidate", 0.7, "german")]:
            self.sql("INSERT INTO name_facts (target, name, claim, status, confidence, strategy, "
                     "reason, family, run) SELECT id, ?1, ?2, ?2, ?3, 'swap', ?4, ?5, ?6 FROM keys "
                     "WHERE hash = ?7", name, status, confidence, f"An edit of {SHIPS[0]}.", family,
                     self.run_id, js5(name))
        self.sql("INSERT INTO archive_tables (path, format) VALUES ('/game/data/main.dat', 'x')")
        self.sql("INSERT INTO citations VALUES (1, 'archive_tables', 1, 1)")
        for position, name in enumerate(TABLE):
            self.sql("INSERT INTO table_entries (archive, position, target, data_offset, size) "
                     "SELECT 1, ?, id, ?, 1500 FROM targets WHERE hash = ?",
                     position, 2000 * position, js5(name))

    def start(self, *words, **options):
        process = self.enterContext(subprocess.Popen(
            [PROGRAM, words[0], self.db, *words[1:]], stderr=subprocess.DEVNULL, **options))
        self.addCleanup(process.kill)
        return process

    def serve(self, *words):
        self.server = self.start("serve", "--port", "0", *words, stdout=subprocess.PIPE, text=True)
        self.address = self.server.stdout.readline().strip()
        parts = re.fullmatch(r"http://127.0.0.1:(\d+)/#token=(.+)", self.address)
        self.port, self.token = int(parts[1]), parts[2]

    def request(self, path, body=None, headers=None, status=200):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            data = body if body is None or isinstance(body, bytes) else json.dumps(body)
            connection.request("GET" if body is None else "POST", "/api/v1/" + path, data,
                               headers or {})
            response = connection.getresponse()
            answer = json.loads(response.read().decode())
        self.assertEqual(response.status, status, answer)
        return answer

    def hold_database(self):
        """Starts a writer, which lasts until its standard input is closed. Needs the server."""
        writer = self.start("learn", "-", stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        while not self.request("progress")["running"]:
            self.assertIsNone(writer.poll())
        return writer
