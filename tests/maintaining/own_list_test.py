"""Each list of a database gets its own names back, in its own capitals."""

from pathlib import Path

from hashes import cod
from program import ProgramTest, crc
from sarc import write_sarc

THINGS = ["boat", "buoy", "crane", "gull", "mast", "pier", "rope", "sail"]


class OwnListTest(ProgramTest):
    def gains(self, file, *options):
        lines = self.unhash("export", "g.db", "--update", file, "-o", "-", *options).splitlines()
        old = Path(file).read_text().splitlines()
        return [line.split()[-1] for line in lines if line not in old]

    def test_two_lists_of_pairs_keep_apart(self):
        for file, form in (("fields.txt", "m_{}"), ("types.txt", "{}_data")):
            names = [form.format(thing) for thing in THINGS] + ["in_both"]
            self.write(file, [f"{crc(name)} {name}" for name in names])
            self.unhash("import", "g.db", file, "--scheme", "crc32")
        self.add_targets(["m_oar", "buoyancy_data"])
        self.unhash("accept", "g.db", "m_oar", "buoyancy_data")
        self.assertEqual(self.gains("fields.txt"), ["m_oar"])
        self.assertIn("left out 9 names", self.errors)
        self.assertEqual(self.gains("types.txt"), ["buoyancy_data"])
        self.assertEqual(self.exported("--archive", "types.txt"),
                         sorted(Path("types.txt").read_text().split()[1::2]))
        self.assertEqual(len(self.gains("fields.txt", "--archive", "types.txt")), 8)
        self.assertEqual(self.unhash("query", "g.db", "--archive", "fields.txt", "--count"), "9\n")

    def test_lists_stay_apart_through_a_merge(self):
        for file, form in (("fields.txt", "m_{}"), ("types.txt", "{}_data")):
            names = [form.format(thing) for thing in THINGS]
            self.add_targets(names, "theirs.db")
            self.unhash("learn", "theirs.db", self.write(file, names))
        self.add_targets(["m_oar"])
        self.unhash("accept", "g.db", "m_oar")
        self.unhash("merge", "g.db", "theirs.db")
        self.assertEqual([self.gains("fields.txt"), self.gains("types.txt")], [["m_oar"], []])

    def test_a_list_of_names_gets_those_of_its_archive(self):
        for archive, things in (("a", THINGS[:5]), ("b", THINGS[4:])):
            names = [f"ui/{thing}.png" for thing in things]
            extra = [f"ui/new_{archive}.png", f"snd/{archive}.wav"]
            write_sarc(f"{archive}.sarc", dict.fromkeys(names + extra, b"x"))
            self.unhash("import", "g.db", f"{archive}.sarc")
            self.unhash("learn", "g.db", self.write(f"{archive}.txt", names))
            self.unhash("accept", "g.db", *extra)
        for archive in "ab":
            self.assertEqual(self.gains(f"{archive}.txt"),
                             [f"snd/{archive}.wav", f"ui/new_{archive}.png"])

    def test_in_one_pool_of_hashes_a_name_goes_by_its_kind(self):
        lists = {"game.txt": "assets/{}.dds", "client.txt": "plugins/{}.png"}
        write_sarc("all.sarc", {form.format(thing): b"x" for form in lists.values()
                                for thing in THINGS})
        self.unhash("import", "g.db", "all.sarc")
        for file, form in lists.items():
            self.unhash("learn", "g.db", self.write(file, map(form.format, THINGS[:6])))
            self.unhash("learn", "g.db", self.write("more " + file, [form.format("rope")]))
            self.unhash("accept", "g.db", form.format("sail"))
        for file, form in lists.items():
            self.assertEqual(self.gains(file), [form.format("rope"), form.format("sail")])

    def test_a_harvested_name_has_its_mentions_capitals_behind_the_lists_folders(self):
        known = [f"Assets/Ships/Iron{thing.title()}.dds" for thing in THINGS]
        new = "Assets/Ships/xQzHMSvortex.dds"
        self.write("list.txt", sorted(f"{cod(name):016x} {name}" for name in known))
        self.unhash("import", "g.db", "list.txt", "-", "--scheme", "cod", lines=[hex(cod(new))])
        self.unhash("harvest", "g.db", "-",
                    lines=[f'tex="{name.removeprefix("Assets/")}"' for name in [*known, new]])
        self.assertIn(new, self.exported("--keep-case"))
        self.assertEqual(self.gains("list.txt"), [new])

    def test_new_words_get_the_lists_capitals_and_a_mention_its_own(self):
        known = [f"m{thing.title()}{part}" for thing in THINGS for part in ("Color", "Width")]
        new = ["mAnchorChainColor", "mGullURL", "mHarborWidth"]
        self.write("list.txt", sorted(f"{cod(name):016x} {name}" for name in known))
        self.unhash("import", "g.db", "list.txt", "-", "--scheme", "cod",
                    lines=[hex(cod(name)) for name in new])
        self.unhash("learn", "g.db", "-", "--guesses", lines=map(str.lower, new))
        self.unhash("learn", "g.db", "-", "--words", lines=["mGullURL"])
        self.assertEqual(sorted(self.gains("list.txt")), new)
