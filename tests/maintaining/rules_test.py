"""hashcat's rule files."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from program import UNDER_WINE, ProgramTest

BEST64 = Path("/usr/share/hashcat/rules/best64.rule")
SCHEME = ["name = 'wide'", "algorithm = 'xxh64'", "bits = 64"]


class RulesTest(ProgramTest):
    def check(self, words, rules, expected, *pattern):
        scheme = self.write("wide.toml", SCHEME)
        hashes = self.unhash("hash", "--scheme", scheme, "--",
                             *(os.fsdecode(name) for name in expected)).split()
        self.unhash("import", "g.db", "-", "--scheme", scheme, "--base", "hex", lines=hashes)
        self.unhash("search", "g.db", *pattern, "--words", self.write("w.txt", words),
                    "--rules", rules)
        self.assertIn(f"Size: {len(expected):,} names", self.errors)
        self.assertEqual({name for (name,) in self.sql("SELECT CAST(name AS BLOB) FROM names")},
                         expected)

    def test_rules_fill_the_word_of_a_pattern(self):
        rules = self.write("r.rule", ["# a remark", ":", "", "u $1", "] ] ^x", "sl1 r", "D9 d"])
        self.check(["hull"], rules, {b"a/%s.x" % word for word in (
            b"hull", b"HULL1", b"xhu", b"11uh", b"hullhull")}, "a/<word>.x")

    def test_a_rule_that_cannot_be_applied_is_counted_and_passed_over(self):
        rules = self.write("r.rule", ["E", "M", "$", "D!", "e_", "31_", "30 "])
        self.check(["a b_c_d"], rules, {b"A B_c_d", b"A b_C_D", b"a b_c_D", b"a B_c_d"})
        self.assertRegex(self.errors, "r.rule: passed over 3 rules.*line 2: .*'M' is not supported")
        self.unhash("search", "g.db", "--words", "w.txt", "--rules", self.write("m", ["M"]), code=3)

    @unittest.skipUnless(BEST64.exists(), "hashcat is not installed")
    def test_all_of_hashcats_own_rule_files_load(self):
        self.add_targets(["a"])
        for rules in sorted(BEST64.parent.glob("*.rule")):
            self.unhash("search", "g.db", "--words", self.write("w.txt", ["a"]), "--rules", rules,
                        "--device", "cpu")

    @unittest.skipIf(UNDER_WINE, "a command line of Windows holds only Unicode")
    @unittest.skipUnless(shutil.which("hashcat") and BEST64.exists(), "hashcat is not installed")
    def test_agrees_with_hashcat(self):
        words = ["a", "Ab", "sea", "Bell", "crane", "Pier_7", "harbour", "LightHouse2", "x" * 70,
                 "a_long_name_of_some_sound"]
        others = "l c C t [ q k K z2 y2 R2 L9 .2 ,2 x13 i3- @e $\\x41 E e_ 30_ 31e".split()
        rules = BEST64.read_text().splitlines() + others
        # With -r, hashcat 6.2.6 lets stray bits into some words that it doubles; -j does not.
        doubling = [rule for rule in rules if re.match(r"([^#].* )?[dfpY]", rule)]
        plain = self.write("plain.rule", [rule for rule in rules if rule not in doubling])
        self.write("w.txt", words)
        expected = self.hashcat("-r", plain).union(*(self.hashcat("-j", rule) for rule in doubling))
        self.check(words, self.write("all.rule", rules), expected)

    def hashcat(self, *options):
        done = subprocess.run(["hashcat", "--stdout", "--session", f"unhash{os.getpid()}", *options,
                               "w.txt"], capture_output=True)
        if done.returncode != 0:
            self.skipTest(f"hashcat does not run: {done.stderr}")
        return set(done.stdout.split(b"\n")) - {b""}
