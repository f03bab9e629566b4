"""`merge` takes in another person's database."""

import gzip
from pathlib import Path

from hashes import mix_crc
from mix import write_mix
from program import ProgramTest, crc


class ShareTest(ProgramTest):
    def merge_twice(self):
        theirs = Path("other.db").read_bytes()
        output = self.unhash("merge", "g.db", "other.db")
        ours = self.sql("SELECT * FROM name_facts")
        self.unhash("merge", "g.db", "other.db")
        self.assertEqual(self.sql("SELECT * FROM name_facts"), ours)
        self.assertTrue(Path("other.db").read_bytes() == theirs, "the other database changed")
        return output

    def test_statuses_come_over_and_our_verdicts_stand(self):
        names = ["ours", "theirs", "found", "doubted", "disputed", "denied", "plumless"]
        self.add_targets(names)
        self.add_targets(names + ["extra", "late"], "other.db")
        self.unhash("learn", "g.db", "-", lines=["ours", "late"])
        self.unhash("search", "g.db", "doubted")
        self.unhash("accept", "g.db", "disputed", "plumless")
        self.unhash("reject", "g.db", "denied")
        self.unhash("learn", "other.db", "-", lines=["theirs", "extra", "an example"])
        self.unhash("search", "other.db", "found")
        self.unhash("reject", "other.db", "disputed", "doubted")
        self.unhash("accept", "other.db", "denied", "buckeroo")
        before = self.statuses()

        conflicts = [line.split() for line in self.merge_twice().splitlines() if "ours:" in line]
        self.assertCountEqual(conflicts, [
            f"{crc(ours)[2:]} ours: {a} {ours} theirs: {b} {theirs}".split()
            for a, ours, b, theirs in [("known", "disputed", "rejected", "disputed"),
                                       ("rejected", "denied", "known", "denied"),
                                       ("known", "plumless", "known", "buckeroo")]])
        self.assertEqual(self.statuses(), before | {
            "theirs": "known", "extra": "known", "late": "known", "found": "recovered",
            "doubted": "rejected"})
        self.assertEqual(self.sql("SELECT name FROM examples"), [("an example",)])
        for _ in range(2):
            self.unhash("undo", "g.db")
        self.assertEqual(self.statuses(), before)

    def test_only_what_stands_comes_over_and_a_verdict_needs_no_target(self):
        self.add_targets(["wrong"], "other.db")
        self.unhash("reject", "other.db", "wrong")
        self.unhash("learn", "other.db", "-", lines=["private"])
        self.unhash("undo", "other.db")
        self.unhash("undo", "other.db", "1")
        self.add_targets(["own"])
        self.merge_twice()
        self.assertNotIn(b"private", Path("g.db").read_bytes())
        self.assertEqual((self.statuses(), self.exported("--unknown")), ({}, [crc("own")[2:]]))
        self.add_targets(["wrong"])
        self.assertEqual(self.statuses(), {"wrong": "rejected"})

    def test_a_name_that_does_not_hash_to_its_target_is_left_out(self):
        self.add_targets(["a", "b"])
        self.add_targets(["a", "c"], "other.db")
        self.unhash("accept", "other.db", "a", "c")
        self.sql("UPDATE name_facts SET name = 'b' WHERE name = 'a'", "other.db")
        self.merge_twice()
        self.assertIn("left out 'b'", self.errors)
        self.assertEqual(self.statuses(), {"c": "known"})

    def test_an_archive_that_both_have_stays_when_our_import_is_undone(self):
        for database in ("g.db", "other.db"):
            self.unhash("import", database, write_mix("a.mix", ["a"], mix_crc),
                        "--scheme", "mix-crc")
        self.merge_twice()
        self.unhash("undo", "g.db", "1")
        self.assertEqual(self.sql("SELECT count(*) FROM archives JOIN entries"), [(1,)])

    def test_a_released_database_comes_over_whole(self):
        stored = Path(__file__).parents[1] / "releases/1/game.db.gz"
        Path("other.db").write_bytes(gzip.decompress(stored.read_bytes()))
        self.unhash("import", "g.db", "-", "--scheme", "cod", lines=["0x1"])
        self.merge_twice()
        for query in ("SELECT scheme, hash, CAST(name AS BLOB), status, confidence FROM names",
                      "SELECT path, position, size FROM archives JOIN entries ON archive = id"):
            self.assertCountEqual(self.sql(query), self.sql(query, "other.db"))

    def test_refuses_itself_and_a_foreign_database(self):
        self.add_targets(["a"])
        self.unhash("merge", "g.db", "./g.db", code=2)
        self.sql("CREATE TABLE t (x)", "other.db")
        self.unhash("merge", "g.db", "other.db", code=4)
        self.assertIn("other.db: not an unhash database", self.errors)
