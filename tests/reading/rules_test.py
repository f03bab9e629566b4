"""The program finds by itself the rules by which a game turns its mentions into names."""

import json
import os
from pathlib import Path

from games import PICTURE, GameTest


class RulesTest(GameTest):
    def test_each_name_leads_to_the_files_beside_it(self):
        members, program = {}, []
        for track in self.words(40):
            model, picture = self.words(2)
            members |= {f"tracks/{track}/track.xml": f'<track model="{model}.obj"/>',
                        f"tracks/{track}/{model}.obj": f"texture ../skins/{picture}.png",
                        f"tracks/skins/{picture}.png": PICTURE}
            program.append(f"tracks/{track}/track.xml")
        self.pack(members)
        self.unhash("import", "g.db", "game")
        self.unhash("learn", "g.db", "-", lines=program)
        self.assertEqual(self.read_game(), set(members))
        explanation = self.unhash("query", "g.db", f"tracks/{track}/{model}.obj", "--explain")
        self.assertIn(f'Mentioned as "{model}.obj" in member tracks/{track}/track.xml '
                      "of data.fat, at byte 14.", explanation)
        self.assertIn("own folder", explanation)
        self.assertRegex(self.unhash("report", "g.db"), r"40  \.obj files, as .* own folder")

    def test_titles_are_respelled_into_a_folder_that_is_only_half_mentioned(self):
        titles = [" ".join(self.words(2)).title() for _ in range(60)]
        members = {f"world/ports/{title.lower().replace(' ', '_')}.xml":
                   f'<?xml version="1.0"?><port name="{title}" kind="ports"/>' for title in titles}
        self.pack(members, ["world/"])
        self.assertEqual(self.read_game(), set(members))

    def test_a_short_end_that_no_file_mentions_is_found_and_carried_to_all(self):
        stems = self.words(40)
        names = {f"art/{stem}_{scale}.png" for stem in stems for scale in ("1", "0.5")}
        keys = self.unhash("hash", "--scheme", "riot-wad", "-", lines=names).split()
        self.unhash("import", "g.db", "-", "--scheme", "riot-wad", lines=keys)
        self.unhash("harvest", "g.db", "-", lines=[f"art/{stem}_1.png" for stem in stems])
        self.unhash("recover", "g.db", "--effort", "1")
        self.assertEqual(set(self.exported()), names)

    def test_series_are_found_from_a_template_a_range_or_a_bare_stem(self):
        forms = [("_%03d.png", "_%03d.png"), ("[1~3].png", "%d.png"), ("", "+%d.png")]
        members, lines = {}, []
        for place, stem in enumerate(self.words(30)):
            said, meant = forms[place % 3]
            lines.append(f'{"abc"[place % 3]}_frames = "fx/{stem}{said}"')
            members |= {f"art/fx/{stem}{meant % number}": PICTURE for number in (1, 2, 3)}
        members["art/effects.cfg"] = "\n".join(lines)
        self.pack(members, ["art/effects.cfg"])
        self.assertEqual(self.read_game(), set(members))

    def test_a_scheme_may_know_which_names_come_in_pairs(self):
        stems = self.words(6)
        icons = [f"ReplaceableTextures\\CommandButtons\\BTN{stem}.blp" for stem in stems]
        greyed = [icon.replace("\\BTN", "Disabled\\DISBTN") for icon in icons]
        keys = self.unhash("hash", "--scheme", "mpq", *icons, *greyed).splitlines()
        self.unhash("import", "g.db", "-", "--scheme", "mpq", lines=[k.split()[0] for k in keys])
        self.unhash("learn", "g.db", "-", lines=icons)
        self.unhash("recover", "g.db", "--effort", "1")
        self.assertCountEqual(map(str.lower, self.exported("--status", "recovered")),
                              map(str.lower, greyed))

    def test_an_effort_gives_the_same_names_with_any_number_of_threads(self):
        files = [f"{stem}.png" for stem in self.words(80)]
        self.pack({f"gfx/{self.random.choice(['ui', 'units'])}/{file}": PICTURE for file in files},
                  ["gfx/", "units", *files])
        one = self.read_game("--threads", "1")
        self.assertGreater(len(one), 70)
        self.assertEqual(self.read_game("--threads", "3", database="h.db"), one)

    def test_paths_are_known_but_a_lone_identifier_is_not(self):
        paths = [f"images\\{stem}.png" for stem in self.words(100)]
        self.add_targets([*paths, "drawborder"])
        self.unhash("harvest", "g.db", "-", lines=[*paths, "drawBorder", *self.words(500)])
        self.assertCountEqual(self.exported("--status", "known"), paths)

    def test_mentions_that_name_nothing_give_no_names_and_are_listed_as_leads(self):
        self.pack({}, [f"sky/{stem}.dds" for stem in self.words(3000)], silent=20_000)
        self.assertEqual(self.read_game(), set())
        self.assertRegex(self.unhash("report", "g.db"), r"no rule resolves yet\n.*\n.*\.dds paths")

    def test_files_keep_their_own_names_in_a_folder_that_cannot_be_guessed(self):
        files = [f"{stem}{'x' * place}.png" for place, stem in enumerate(self.words(12))]
        self.pack({f"q7zk/xw93j1/{file}": PICTURE + file.encode() for file in files}, files)
        self.assertEqual(self.read_game(), set())
        self.assertRegex(self.unhash("query", "g.db", "--status", "unnamed"),
                         f"file {files[3]} in the unknown folder")
        hits = json.loads(self.unhash("query", "g.db", "--status", "unnamed", "--json"))
        self.assertCountEqual(filter(None, (hit["clues"]["file_name"] for hit in hits)), files)
        self.assertRegex(self.unhash("report", "g.db"), r"unknown folders\n.*\n +12  ")
        self.unhash("extract", "g.db", "game/data.fat", "out")
        [folder] = [path for path in Path("out/_unknown").iterdir() if path.is_dir()]
        self.assertCountEqual(os.listdir(folder), files)
        self.assertEqual((folder / files[3]).read_bytes(), PICTURE + files[3].encode())
        # One name shows the folder, and the rest follow.
        self.unhash("learn", "g.db", "-", lines=[f"q7zk/xw93j1/{files[0]}"])
        self.unhash("recover", "g.db", "--effort", "1")
        self.assertEqual(len(self.found()), 12)
        self.assertNotIn("unknown folder", self.unhash("report", "g.db"))
