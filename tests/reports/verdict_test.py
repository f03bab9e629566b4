from game import (FAMILY, HIDDEN, LEAD, LEAD_RIVAL, LEGACY, LEGACY_ARGUMENT, RECOVERED,
                  RECOVERED_RIVAL, GameTest, in_json)


class VerdictTest(GameTest):
    def exported(self):
        return self.names("--status", "known,recovered")

    def test_an_accepted_name_is_known_and_outranks_a_recovered_one(self):
        self.unhash("accept", RECOVERED_RIVAL, HIDDEN[0])
        self.assertIn("1 other name went from recovered to candidate", self.errors)
        self.assertEqual(self.names("--strategy", "accept", "--status", "known"),
                         [HIDDEN[0], RECOVERED_RIVAL])
        self.assertEqual(self.status(RECOVERED), "candidate")

    def test_a_rejected_name_returns_only_when_accepted(self):
        self.unhash("reject", RECOVERED.upper(), HIDDEN[0], in_json(LEGACY))
        self.unhash("learn", "-", stdin=f"{RECOVERED}\n{HIDDEN[0]}".encode())
        self.assertEqual(self.names("--status", "rejected"),
                         [HIDDEN[0], RECOVERED, in_json(LEGACY)])
        self.assertNotIn(RECOVERED, self.exported())
        self.unhash("accept", "-", stdin=RECOVERED.encode())
        self.assertIn(RECOVERED, self.exported())

    def test_a_new_status_is_a_new_row(self):
        [(watermark,)] = self.sql("SELECT max(id) FROM target_names")
        self.unhash("reject", LEAD)
        self.assertEqual(self.sql("SELECT id > ?, family FROM target_names WHERE name = ?",
                                  watermark, LEAD), [(1, "german")])

    def test_one_bad_name_changes_nothing(self):
        before = self.query("*"), self.sql("SELECT * FROM runs")
        for command in ["accept", "reject"]:
            self.unhash(command, LEAD, "no/such.name", code=3)
            self.assertIn("'no/such.name' hashes to no target", self.errors)
            self.unhash(command, LEAD, LEAD_RIVAL, "--family", code=3)
            self.assertIn("no family", self.errors)
        self.assertEqual((self.query("*"), self.sql("SELECT * FROM runs")), before)
        self.assertIn("as before", self.unhash("accept", LEGACY_ARGUMENT))
        self.assertEqual(self.query("*"), before[0])

    def test_rejects_a_family(self):
        self.unhash("reject", FAMILY[1], "--family")
        self.assertEqual(self.names("--status", "rejected"), sorted(FAMILY))

    def test_accepting_a_family_undoes_no_earlier_decision(self):
        self.unhash("accept", LEAD_RIVAL)
        self.unhash("accept", FAMILY[1], "--family")
        self.assertEqual([self.status(name) for name in FAMILY], ["candidate", "known", "known"])
        self.setUp()
        self.unhash("reject", FAMILY[2])
        self.unhash("accept", FAMILY[1], "--family")
        self.assertEqual([self.status(name) for name in FAMILY], ["known", "known", "rejected"])
