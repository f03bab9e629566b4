"""A run goes where it is aimed, and a later one still covers the rest."""

import itertools
import zlib

from hashes import cod, mix_classic, mix_crc
from mix import write_mix
from program import ProgramTest

ACTS = ("idle", "jump", "bite", "walk")
KNOWN = [f"{folder}/{animal}_{act}.ogg" for folder in ("sfx", "voice")
         for animal in ("wolf", "bear", "crow", "lynx") for act in ACTS]
HIDDEN = [KNOWN.pop(0), KNOWN.pop()]


class SteerTest(ProgramTest):
    def make_game(self, hidden):
        self.unhash("import", "g.db", "-", "--scheme", "cod",
                    lines=[hex(cod(name)) for name in KNOWN + hidden])
        self.unhash("learn", "g.db", "-", lines=KNOWN)

    def found_by(self, command, *words):
        self.unhash(command, "g.db", *words, *(["--effort", "1"] * (command == "recover")))
        return self.exported("--status", "recovered")

    def test_only_these_targets_and_then_the_rest(self):
        self.make_game(HIDDEN)
        file = self.write("only.txt", [f"{cod(HIDDEN[0]):x}"])
        for command, only in itertools.product((["recover"], ["search", "<dir><word>_<word>.ogg"]),
                                               (file, hex(cod(HIDDEN[0])))):
            self.assertEqual(self.found_by(*command, "--only", only), HIDDEN[:1])
            self.assertEqual(self.found_by(*command), HIDDEN)
            self.unhash("undo", "g.db")
            self.unhash("undo", "g.db")
        self.unhash("recover", "g.db", "--only", "abcdef12", code=2)
        self.assertIn("abcdef12", self.errors)

    def test_one_archive(self):
        for file in ("a", "b"):
            self.unhash("import", "g.db", write_mix(f"{file}.mix", [f"{file}1.shp"], mix_crc),
                        "--scheme", "mix-crc")
        self.assertEqual(self.found_by("search", "?l1.shp", "--archive", "b.mix"), ["b1.shp"])
        self.assertEqual(self.found_by("search", "?l1.shp"), ["a1.shp", "b1.shp"])

    def test_under_a_directory(self):
        unseen = [f"zq/kwvx9/wolf_{act}.ogg" for act in sorted(ACTS)]
        self.make_game(HIDDEN + unseen)
        self.assertEqual(self.found_by("search", "<word>_<word>.ogg", "--under", "SFX"), HIDDEN[:1])
        self.assertEqual(self.found_by("recover"), HIDDEN)
        self.assertEqual(self.found_by("recover", "--under", r"zq\kwvx9"), HIDDEN + unseen)

    def test_a_hint(self):
        hidden = [f"sfx/zqkwvxj_{act}.ogg" for act in sorted(ACTS)]
        self.make_game(hidden)
        self.assertEqual(self.found_by("recover"), [])
        self.assertEqual(self.found_by("recover", "--hint", "Zqkwvxj"), hidden)
        self.assertEqual(self.sql("SELECT DISTINCT strategy FROM names WHERE status = 'recovered'"),
                         [("hints",)])

    def test_a_search_tells_of_the_matches_that_it_did_not_keep(self):
        words = ["".join(parts) for parts in itertools.product(("plumless", "buckeroo"), repeat=3)]
        self.assertEqual(len({zlib.crc32(word.encode()) for word in words}), 1)
        self.add_targets(words[:1])
        self.write("words.txt", words)
        self.assertEqual(len(self.unhash("search", "g.db", "<@words.txt>").splitlines()), 4)
        self.assertIn("4 more matched", self.errors)
        lines = self.unhash("search", "g.db", "<@words.txt>", "--all").splitlines()
        self.assertCountEqual([line.split()[0] for line in lines], words)
        self.assertEqual(len(self.statuses()), 4)

    def test_an_undecided_mix_is_searched_under_both_hashes(self):
        names = ["buoy.shp", "crane.shp"]
        for scheme, hash_of in (("mix-crc", mix_crc), ("mix-classic", mix_classic)):
            self.unhash("import", scheme, write_mix("a.mix", names, hash_of))
            undecided = self.sql("SELECT * FROM targets", scheme)
            self.unhash("search", scheme, "nothing")
            self.assertEqual(self.sql("SELECT * FROM targets", scheme), undecided)
            self.assertEqual(self.unhash("search", scheme, "(buoy|crane).shp").split(), names)
            self.assertIn(scheme, self.errors)
            self.assertEqual(
                self.sql("SELECT name, possible_schemes FROM schemes, archives", scheme),
                [(scheme, None)])

    def test_an_undecided_mix_keeps_its_candidates_and_its_progress_under_both_hashes(self):
        for scheme, hash_of in (("mix-crc", mix_crc), ("mix-classic", mix_classic)):
            self.unhash("import", scheme, write_mix("a.mix", ["qzxwk.shp", "other"], hash_of))
            self.assertIn("candidate", self.unhash("search", scheme, "?l{5}.shp"))
            self.assertIn((scheme, f"{hash_of('qzxwk.shp'):08x}"),
                          self.sql("SELECT scheme, hash FROM names", scheme))
            self.unhash("search", scheme, "?l{5}.shp")
            self.assertIn("Searched before: 100.0%", self.errors)

    def test_a_mix_that_follows_the_others_can_still_be_proved_to_differ(self):
        self.unhash("import", "g.db", write_mix("a.mix", ["buoy.shp"], mix_classic),
                    write_mix("b.mix", ["crane.shp"], mix_crc))
        for name in ("buoy.shp", "crane.shp"):
            self.unhash("learn", "g.db", "-", lines=[name])
            self.assertEqual(self.sql("SELECT count(*) FROM targets"), [(2,)])
        self.assertCountEqual(self.sql("SELECT name, scheme FROM names"),
                              [("buoy.shp", "mix-classic"), ("crane.shp", "mix-crc")])

    def test_a_given_scheme_settles_a_mix(self):
        for scheme in ("mix-crc", "mix-classic"):
            self.unhash("import", scheme, write_mix("a.mix", ["buoy.shp"], mix_crc))
            self.unhash("import", scheme, "a.mix", "--scheme", scheme)
            self.assertEqual(self.sql("SELECT name FROM targets JOIN schemes s ON s.id = scheme",
                                      scheme), [(scheme,)])

    def test_recover_settles_a_mix_too(self):
        names = [f"harbour{n:02}.shp" for n in range(1, 9)]
        self.unhash("import", "g.db", write_mix("a.mix", names, mix_crc))
        self.unhash("learn", "g.db", "-", lines=[f"harbour{n}.shp" for n in range(10, 30)])
        self.assertEqual(self.found_by("recover"), names)
        self.assertEqual(self.sql("SELECT name FROM schemes"), [("mix-crc",)])
