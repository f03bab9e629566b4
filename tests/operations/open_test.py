"""`unhash GAMEFOLDER` goes from a folder to names, and leaves the folder as it was."""

import json
import os
import signal
import subprocess
import time
import urllib.request
from pathlib import Path

from program import PROGRAM, ProgramTest, sarc

SONG = "music/bonus/jig_of_the_drowned_quartermaster_take9_final.mp3"


def contents(folder):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
            for path in [Path(folder), *Path(folder).rglob("*")]}


class OpenTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.make_example()
        self.home = self.folder / "home"
        self.env = os.environ | {"XDG_DATA_HOME": str(self.home), "DISPLAY": ":none",
                                 "PATH": f"{self.folder}:{os.environ['PATH']}"}
        self.write("xdg-open", ["#!/bin/sh", 'echo "$1" >opening && mv opening opened'])
        os.chmod("xdg-open", 0o755)

    def test_it_imports_harvests_and_recovers_outside_the_game(self):
        before = contents("game")
        report = self.unhash("game", "known.txt", "--effort", "1", "--no-page", env=self.env)
        [database] = self.home.glob("unhash/game-*.db")
        self.assertIn(f"Database: {database}", report)
        names = database.with_suffix(".txt").read_text().splitlines()
        self.assertIn(SONG, names)
        self.assertIn("creatures/walrus/walrus.mtl", names)
        self.assertLessEqual(set(names), set(Path("answers.txt").read_text().splitlines()))
        self.assertEqual(contents("game"), before)
        self.assertFalse(Path("opened").exists())

    def test_each_game_has_one_database_whatever_path_leads_to_it(self):
        os.symlink("game", "link")
        os.makedirs("other/game")
        os.link("game/data.bin", "other/game/data.bin")
        for path, databases in (("game", 1), ("./game/", 1), ("link", 1), ("other/game", 2)):
            self.unhash(path, "--time", "0s", "--no-page", env=self.env)
            self.assertEqual(len(list(self.home.glob("unhash/*.db"))), databases, path)

    def open_briefly(self, *words):
        self.unhash(*words, "--time", "0s", "--no-page", env=self.env)

    def open_with_page(self, *words):
        process = self.enterContext(subprocess.Popen(
            [PROGRAM, "game", "known.txt", *words], env=self.env, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.addCleanup(process.kill)
        line = next(line for line in process.stdout if line.startswith("Review page"))
        self.url = line.split()[-1]
        root, token = self.url.split("#token=")

        def request(path, body=None):
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            return json.load(direct.open(urllib.request.Request(
                f"{root}api/v1/{path}", body, {"Authorization": f"Bearer {token}"})))

        return process, request

    def test_the_page_opens_and_what_is_decided_there_reaches_the_list(self):
        process, request = self.open_with_page("--effort", "1")
        self.assertIn("running", request("progress"))
        next(line for line in process.stdout if line.startswith("Wrote"))
        while not Path("opened").exists():
            time.sleep(0.05)
        self.assertEqual(Path("opened").read_text(), self.url + "\n")
        request("accept", b'{"names": ["shaders/cache/water_7e41fb.psc"]}')
        [names] = self.home.glob("unhash/*.txt")
        self.assertIn("shaders/cache/water_7e41fb.psc", names.read_text())
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 0)

    def test_a_verdict_during_the_run_is_taken_at_once_and_holds(self):
        process, request = self.open_with_page("--effort", "9")
        while not (request("progress")["run"] or {}).get("hashed"):
            time.sleep(0.05)
        request("reject", json.dumps({"names": [SONG]}).encode())
        self.assertIsNone(request("progress")["run"]["outcome"])
        [names] = self.home.glob("unhash/*.txt")
        self.assertNotIn(SONG, names.read_text())
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)
        self.assertEqual(self.statuses(names.with_suffix(".db"))[SONG], "rejected")

    def test_it_learns_the_lines_that_were_added_to_the_list_and_no_others(self):
        self.open_briefly("game", "known.txt")
        [names] = self.home.glob("unhash/*.txt")
        database, listed = names.with_suffix(".db"), names.read_text().splitlines()
        self.unhash("forget", database, "--source", "known.txt")
        before = self.exported("--status", "known", database=database)
        self.assertLess(len(before), len(listed))
        added = "shaders/cache/water_7e41fb.psc"
        names.write_bytes("\r\n".join([added, *listed]).encode("utf-8-sig"))
        self.open_briefly("game")
        self.assertCountEqual(self.exported("--status", "known", database=database),
                              before + [added])
        self.assertIn(added, names.read_text().splitlines())

    def test_a_moved_game_keeps_its_database_and_another_game_does_not_take_it(self):
        self.open_briefly("game")
        [old] = self.home.glob("unhash/*.db")
        self.unhash("reject", old, SONG)
        os.renames("game", "disk/renamed")
        os.mkdir("other")
        Path("other/data.bin").write_bytes(sarc(["a", "b"]))
        self.open_briefly("other")
        self.assertTrue(old.exists())
        self.open_briefly("disk/renamed")
        self.assertIn(old.name, self.errors)
        [new] = self.home.glob("unhash/renamed-*.db")
        self.assertEqual(self.statuses(new)[SONG], "rejected")
        for (path,) in self.sql("SELECT path FROM archives", new):
            self.assertTrue(Path(path).exists(), path)

    def test_a_link_that_leads_out_of_the_folder_is_listed_and_not_followed(self):
        self.write("private/diary.txt", ['note("Oncology")'])
        self.write("game/own/notes.txt", ['note("Zeppelin")'])
        os.symlink("../private", "game/folder")
        os.symlink("../private/diary.txt", "game/file.txt")
        os.symlink("own", "game/inside")
        self.unhash("import", "g.db", "game")
        self.unhash("harvest", "g.db", "game")
        self.assertEqual(self.errors.count("leads out"), 2)
        words = [word for (word,) in self.sql("SELECT word FROM words")]
        self.assertEqual(("zeppelin" in words, "oncology" in words), (True, False))

    def test_a_folder_that_is_no_game_leaves_no_database(self):
        self.write("papers/letter.doc", ["Dear Sir"])
        self.unhash("papers", code=3, env=self.env)
        self.assertIn("papers: holds no archive", self.errors)
        self.assertEqual(list(self.home.glob("unhash/*")), [])
        self.unhash("no-such-folder", code=2, env=self.env)
        self.assertIn("unknown command", self.errors)

    def test_a_folder_that_would_hold_the_database_is_refused(self):
        self.unhash(".", code=2, env=self.env)
        self.assertFalse(self.home.exists())

    def test_a_command_wins_over_a_folder_of_its_name(self):
        os.rename("game", "schemes")
        self.assertIn("joaat", self.unhash("schemes", env=self.env))
