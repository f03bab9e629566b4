"""No command gives a name a status that it has not earned, or loses one that it has."""

import random

from program import ProgramTest, crc

STATUSES = {"hull_01": "known", "hull_02": "recovered", "qzxv": "candidate", "mast": "rejected"}


class StatusesTest(ProgramTest):
    def make_every_status(self):
        self.add_targets(STATUSES)
        self.unhash("learn", "g.db", "-", lines=["hull_01"])
        self.unhash("learn", "g.db", "-", "--guesses", lines=["hull_02", "qzxv"])
        self.sql("UPDATE name_facts SET claim = 'candidate', status = 'candidate', "
                 "confidence = 0.25, pattern_size = NULL WHERE name = 'qzxv'")
        self.unhash("reject", "g.db", "mast")
        self.assertEqual(self.statuses(), STATUSES)

    def test_an_export_read_back_keeps_its_statuses(self):
        self.make_every_status()
        for form in ("csv", "jsonl"):
            file = self.write(f"all.{form}", self.exported(
                "--format", form, "--status", "known,recovered,candidate,rejected"))
            self.unhash("import", f"imported-{form}.db", file)
            self.add_targets(STATUSES, f"learned-{form}.db")
            self.unhash("learn", f"learned-{form}.db", file)
            for database in (f"imported-{form}.db", f"learned-{form}.db"):
                self.assertEqual(self.statuses(database), STATUSES, database)
                self.assertEqual(self.sql("SELECT confidence FROM names WHERE name = 'qzxv'",
                                          database), [(0.25,)])
                self.assertEqual(self.sql("SELECT * FROM examples", database), [])

    def test_an_export_does_not_overrule_what_is_known_or_rejected_here(self):
        self.make_every_status()
        self.unhash("learn", "g.db", "-", lines=[
            "hash,name,status", f"{crc('hull_01')},hull_01,rejected",
            f"{crc('mast')},mast,recovered", f"{crc('hull_02')},hull_02,rejected"])
        self.assertIn("known here", self.errors)
        self.assertEqual(self.statuses(), STATUSES | {"hull_02": "rejected"})

    def test_a_bad_line_of_json_is_refused_by_its_number(self):
        self.unhash("import", "g.db", "-", "--scheme", "crc32", code=3, lines=[
            f'{{"hash": "{crc("a")}"}}', f'{{"hash": "{crc("b")}"}}', '{"hash": '])
        self.assertIn("line 3", self.errors)

    def test_a_chance_match_is_never_known_whichever_comes_first(self):
        scheme = self.write("narrow.toml", ["name = 'narrow'", "algorithm = 'joaat'", "bits = 24"])
        names = [f"tex/t{n:05}.dds" for n in range(20000)]
        noise = [f"0x{n:06x}" for n in random.Random(5).sample(range(2**24), 10000)]
        steps = [lambda db: self.unhash("learn", db, "-", lines=names),
                 lambda db: self.unhash("import", db, "-", "--scheme", scheme, lines=noise)]
        for database, order in (("a.db", steps), ("b.db", steps[::-1])):
            hashes = self.unhash("hash", "--scheme", "cod", "-", lines=names).split()
            self.unhash("import", database, "-", "--scheme", "cod", "--base", "hex", lines=hashes)
            for step in order:
                step(database)
            self.assertEqual(self.sql("SELECT DISTINCT scheme, status FROM names ORDER BY 1",
                                      database), [("cod", "known"), ("narrow", "candidate")])

    def test_the_first_of_two_colliding_names_is_exported_until_the_other_is_accepted(self):
        self.add_targets(["plumless"])
        self.unhash("learn", "g.db", "-", lines=["plumless"])
        self.unhash("learn", "g.db", "-", lines=["buckeroo"])
        self.assertIn("'buckeroo' has the same hash as 'plumless'", self.errors)
        self.assertEqual(self.exported(), ["plumless"])
        for name in ("buckeroo", "plumless"):
            self.unhash("accept", "g.db", name)
            self.assertEqual(self.exported(), [name])
            self.assertIn(name, self.unhash("query", "g.db", crc(name)).splitlines()[0])
        self.assertEqual(self.statuses(), {"plumless": "known", "buckeroo": "known"})

    def test_every_row_records_its_operation_and_source(self):
        self.unhash("import", "g.db", self.write("h.txt", [crc("a.png")]), "--scheme", "crc32")
        self.unhash("learn", "g.db", self.write("n.txt", ["a.png", "late.png", "never.png"]))
        self.unhash("learn", "g.db", self.write("w.txt", ["anchor"]), "--words")
        self.unhash("import", "g.db", self.write("patch.txt", [crc("late.png")]))

        def origins(table):
            return self.sql(f"SELECT DISTINCT o.run, o.source FROM {table} t "
                            "JOIN origins o ON o.id = t.origin ORDER BY 1")

        self.assertEqual(origins("(SELECT * FROM citations WHERE kind = 'keys')"),
                         [(1, "h.txt"), (4, "patch.txt")])
        self.assertEqual(origins("target_names"), [(2, "n.txt")])
        self.assertEqual(origins("examples"), [(2, "n.txt")])
        self.assertEqual(origins("words"), [(3, "w.txt")])
