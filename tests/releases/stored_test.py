"""What a release stored must open whole, and give the answers that it gave then."""

import contextlib
import gzip
import json
import os
import sqlite3
import tempfile
import unittest
from pathlib import Path

from stored import (EARLY_FIND, JOB_FINDS, LATE, REJECTED, TWICE_GIVEN, answers, names_view,
                    run, views_while_undoing)

PROGRAM = os.environ.get("UNHASH_PROGRAM", str(Path(__file__).parents[2] / "build/unhash"))


class Version1Test(unittest.TestCase):
    release = Path(__file__).parent / "1"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.db = self.folder / "game.db"
        self.stored = gzip.decompress((self.release / "game.db.gz").read_bytes())
        self.db.write_bytes(self.stored)
        self.recorded = json.loads(gzip.decompress((self.release / "answers.json.gz").read_bytes()))

    def unhash(self, command, *words, **options):
        return run(PROGRAM, command, self.db, *words, **options)

    def sql(self, statement):
        with contextlib.closing(sqlite3.connect(self.db)) as connection:
            return connection.execute(statement).fetchall()

    def named(self):
        return set(self.unhash("export").splitlines())

    def assert_includes(self, now, then, place=""):
        """A later release may add members to an object, and nothing else."""
        if isinstance(then, dict):
            for key, value in then.items():
                self.assertIn(key, now, place)
                self.assert_includes(now[key], value, f"{place}/{key}")
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then), place)
            for index, (new, old) in enumerate(zip(now, then)):
                self.assert_includes(new, old, f"{place}/{index}")
        else:
            self.assertEqual(now, then, place)

    def test_the_fixture_has_rows_in_every_table(self):
        for (table,) in self.sql("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            self.assertTrue(self.sql(f"SELECT 1 FROM {table}"), table)

    def test_reading_gives_the_same_answers_and_changes_nothing(self):
        self.assert_includes(answers(PROGRAM, self.db), self.recorded)
        self.assertEqual(self.db.read_bytes(), self.stored)

    def test_a_writer_leaves_the_same_answers(self):
        self.assertIn("0 new words", self.unhash("learn", "-", "--words", text="pelican"))
        self.assert_includes(answers(PROGRAM, self.db), self.recorded)
        self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])
        self.assertEqual(self.sql("PRAGMA foreign_key_check"), [])

    def test_the_remaining_shard_runs_and_merges(self):
        self.assertFalse(JOB_FINDS <= self.named())
        result = self.folder / "2.result"
        run(PROGRAM, "work", self.release / "half.job", "--shard", "2/2", "-o", result)
        self.assertIn("It is complete.", self.unhash("merge", result))
        self.assertEqual(JOB_FINDS - self.named(), set())

    def test_recover_goes_on(self):
        before = self.named()
        self.assertTrue(set(LATE) - before)
        self.assertIn("(complete)", self.unhash("recover", "--effort", "2", "--device", "cpu"))
        self.assertEqual(before - self.named(), set())
        self.assertEqual({*LATE, EARLY_FIND} - self.named(), set())
        self.assertNotIn(REJECTED, self.named())
        self.assertEqual(self.sql("SELECT * FROM open_rounds"), [])


class Version3Test(Version1Test):
    release = Path(__file__).parent / "3"

    def test_each_undo_gives_what_that_release_gave_and_can_be_redone(self):
        recorded = json.loads(gzip.decompress((self.release / "undone.json.gz").read_bytes()))
        views = list(views_while_undoing(PROGRAM, self.db))
        self.assert_includes(views, recorded)
        for _ in views:
            self.unhash("redo")
        # A known name that was accepted again now shows the run that first made it known.
        self.assert_includes(names_view(self.db), [
            {column: row[column] for column in row.keys() - {"run", "time"}}
            for row in self.recorded["names view"]])

    def test_a_name_of_two_sources_goes_with_the_second(self):
        [(first,)] = self.sql(f"SELECT run FROM names WHERE name = '{TWICE_GIVEN}'")
        self.unhash("undo", str(first))
        self.assertEqual(self.sql(f"SELECT source FROM names WHERE name = '{TWICE_GIVEN}' "
                                  "AND status = 'known'"), [("again.txt",)])
        self.unhash("forget", "--source", "again.txt")
        self.assertNotIn((TWICE_GIVEN,), self.sql("SELECT name FROM names WHERE status = 'known'"))
