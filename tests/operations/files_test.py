"""The database file holds everything, and no command destroys a file that it should not."""

import json
import os
import shutil
import subprocess
import urllib.request
from pathlib import Path

from program import PROGRAM, STOP, UNDER_WINE, ProgramTest, crc

# Root may write anywhere, so it runs the program as nobody.
UNPRIVILEGED = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


class FilesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.add_targets(["a.png", "b.png"])
        self.unhash("learn", "g.db", self.write("known.txt", ["a.png", "old.png"]))

    def serve(self, program=PROGRAM, **options):
        server = self.enterContext(subprocess.Popen(
            [program, "serve", "g.db", "--port", "0", "--token", "t"], text=True,
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, **options))
        self.addCleanup(server.kill)
        root = server.stdout.readline().split("#")[0]

        def request(path, body=None):
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            return json.load(direct.open(urllib.request.Request(
                f"{root}api/v1/{path}", body, {"Authorization": "Bearer t"})))

        return server, request

    def unprivileged_program(self):
        if UNDER_WINE:
            self.skipTest("Wine runs only for the owner of its files")
        self.folder.chmod(0o777)
        for library in Path(PROGRAM).parent.glob("libunhash.so.*"):
            shutil.copy(library, self.folder)
        return shutil.copy(PROGRAM, self.folder / "unhash")

    def test_the_file_alone_holds_what_a_review_decided(self):
        server, request = self.serve()
        request("accept", b'{"names": ["b.png"]}')
        server.send_signal(STOP)
        self.assertEqual(server.wait(), 0)
        self.assertEqual(sorted(map(str, Path().glob("g.db*"))), ["g.db"])
        self.assertEqual(self.exported(), ["a.png", "b.png"])

    def test_a_read_only_file_or_folder_is_read_and_left_as_it_was(self):
        options = {"executable": self.unprivileged_program(), **UNPRIVILEGED}
        for file_mode, folder_mode in ((0o444, 0o777), (0o666, 0o555), (0o444, 0o555)):
            os.chmod("g.db", file_mode)
            self.folder.chmod(folder_mode)
            for words in (["export"], ["query", "*"], ["report"], ["runs"]):
                self.assertRegex(self.unhash(words[0], "g.db", *words[1:], **options), "a.png|g.db")
            self.unhash("learn", "g.db", "-", lines=["b.png"], code=4, **options)
            self.assertEqual(sorted(map(str, Path().glob("g.db*"))), ["g.db"])
        os.chmod("g.db", 0o666)
        self.folder.chmod(0o777)
        self.unhash("learn", "g.db", "-", lines=["b.png"], **options)

    def test_a_server_that_may_not_write_still_sees_changes(self):
        program = self.unprivileged_program()
        os.chmod("g.db", 0o444)
        _, request = self.serve(program, **UNPRIVILEGED)
        self.assertEqual(request("coverage")["known"], 1)
        os.chmod("g.db", 0o644)
        self.unhash("learn", "g.db", "-", lines=["b.png"])
        self.assertEqual(request("coverage")["known"], 2)

    def test_no_output_replaces_a_database(self):
        self.add_targets(["c.png"], "other.db")
        os.symlink("other.db", "link")
        for file in ("g.db", "g.db-wal", "other.db", "link"):
            self.unhash("export", "g.db", "-o", file, code=2)
            self.unhash("report", "g.db", "--html", file, code=2)
        self.unhash("plan", "g.db", "c.png", "-o", "other.db", code=4)
        self.assertEqual(self.exported(), ["a.png"])
        self.assertEqual(self.exported("--unknown", database="other.db"), [crc("c.png")[2:]])

    def test_no_output_replaces_an_archive(self):
        self.make_example()
        self.unhash("import", "g.db", "game")
        before = Path("game/data.bin").read_bytes()
        self.unhash("export", "g.db", "-o", "game/data.bin", code=2)
        self.unhash("learn", "g.db", "known.txt")
        os.renames("game/data.bin", "out/scripts/credits.dat")
        os.makedirs("out/levels/marsh")
        shutil.copy("g.db", "out/levels/marsh/props.scb")
        self.unhash("extract", "g.db", "out/scripts/credits.dat", "out", "--overwrite")
        self.assertIn("is the archive itself", self.errors)
        self.assertIn("belongs to a database", self.errors)
        self.assertEqual(Path("out/scripts/credits.dat").read_bytes(), before)

    def test_no_output_of_a_batch_replaces_one_of_its_inputs(self):
        self.write("lists/h.txt", [crc("a.png"), crc("b.png")])
        self.write("words.txt", ["anchor"])
        game = ["[[game]]", "database = 'g.db'", "import = ['lists']", "scheme = 'crc32'",
                "learn = ['known.txt']", "words = ['words.txt']", "effort = 1"]
        for file, code in (("known.txt", 3), ("./words.txt", 3), ("n.toml", 3), ("lists/h.txt", 7)):
            for lines in (game + ["[[game.export]]", f"file = '{file}'"],
                          game + [f"report = '{file}'"]):
                self.write("n.toml", lines)
                before = Path(file).read_bytes()
                self.unhash("batch", "n.toml", code=code)
                self.assertEqual(Path(file).read_bytes(), before)
        self.write("n.toml", ["summary = 'known.txt'"] + game)
        self.unhash("batch", "n.toml", code=3)
