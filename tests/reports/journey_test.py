"""From a dropped game to its list and its files, in Chromium and by keyboard.

The journey runs on an invented game, and also on the whole game that $UNHASH_WHOLE_GAME names: a
folder that make-game wrote, with its media uncut. $UNHASH_SCREENSHOTS is a folder for a picture of
each stage, light and dark.
"""

import base64
import json
import os
import random
import time
import unittest
import zipfile
from pathlib import Path

from browser import CHROMIUM, Browser
from media import dds, key_of, png, read_wad, solid_block, tga, wav, write_wad
from served import ARCHIVE, ServedTest


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class BrowserTest(ServedTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def setUp(self):
        super().setUp()
        self.browser.events.clear()
        self.browser.call("Browser.setDownloadBehavior", behavior="allow",
                          downloadPath=str(self.folder / "downloads"))

    def tearDown(self):
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        own = (f"http://127.0.0.1:{self.port}/", f"blob:http://127.0.0.1:{self.port}/", "data:")
        for sent in self.browser.seen("Network.requestWillBeSent"):
            self.assertTrue(sent["request"]["url"].startswith(own), sent)
        self.browser.call("Page.navigate", url="about:blank")

    def press(self, *keys):
        for key in keys:
            self.browser.press(key)
        self.browser.wait_for("document.body.ariaBusy === 'false' && preview.ariaBusy !== 'true'")

    def see(self, selector, text):
        self.browser.wait_for(f"[...document.querySelectorAll({json.dumps(selector)})]"
                              f".some((one) => one.textContent.includes({json.dumps(text)}))")
        self.press()

    def tab_to(self, test):
        """Presses Tab until the focused element, `one`, passes the test."""
        for _ in range(400):
            if self.browser.evaluate(f"((one) => {test})(document.activeElement)"):
                return
            self.browser.press("Tab")
        self.fail(f"Tab never reaches {test}")

    def use(self, control):
        self.tab_to(f"one.id === '{control}'")
        self.press("Enter")

    def find(self, name):
        self.press("/", *key_of(name))
        self.see("#heading", key_of(name))
        self.press("Enter")

    def downloaded(self, pattern):
        deadline = time.monotonic() + 60
        while not (files := list(self.folder.glob(f"downloads/{pattern}"))):
            self.assertLess(time.monotonic(), deadline, pattern)
            time.sleep(0.05)
        return files[0]

    def photograph(self, stage):
        if folder := os.environ.get("UNHASH_SCREENSHOTS"):
            for scheme in ("dark", "light"):
                self.browser.use_colours(scheme)
                Path(folder, f"{stage}-{scheme}.png").write_bytes(self.browser.screenshot())


class PreviewTest(BrowserTest):
    def corners(self):
        """The colour at each corner of the picture, with a channel as empty or full."""
        return self.browser.evaluate("""((canvas) => [[0, 0], [1, 0], [0, 1], [1, 1]].map(
            ([x, y]) => [...canvas.getContext("2d").getImageData(
                x * (canvas.width - 1), y * (canvas.height - 1), 1, 1).data
            ].map((value) => value < 6 ? 0 : value > 249 ? 1 : value)
            ))(preview.querySelector("canvas"))""")

    def test_every_kind_of_member_is_shown(self):
        corners = [(1, 0), (0, 1), (0, 0), (1, 1)]
        colours = [[red, green, 0, 1] for red, green in corners]
        red = [[1, 0, 0, 1]] * 4
        jpeg = self.browser.evaluate("""((canvas) => {
            Object.assign(canvas.getContext("2d"), {fillStyle: "red"}).fillRect(0, 0, 300, 150);
            return canvas.toDataURL("image/jpeg").split(",")[1]
            })(document.createElement("canvas"))""")
        pixels = [[255 * value for value in one] for one in colours]
        pictures = {"png": (png(5, 3), red), "jpeg": (base64.b64decode(jpeg), red),
                    "tga": (tga(2, 2, pixels), colours)}
        for kind, label in {"bc1": b"DXT1", "bc2": b"DXT3", "bc3": b"DXT5", "bc4": b"ATI1",
                            "bc5": 83, "bc6": 95, "bc7": 98}.items():
            blocks = b"".join(solid_block(kind, *corner) for corner in corners)
            file = dds(7, 5, blocks, **{"dxgi" if isinstance(label, int) else "four_cc": label})
            pictures[kind] = file, [[r, r, r, 1] for r, _ in corners] if kind == "bc4" else colours
        script = "<img src=x onerror=alert(1)><script>alert(1)</script>"
        self.serve({name: file for name, (file, _) in pictures.items()} | {
            "sound": wav(2), "text": script.encode(), "bytes": b"\0\1AB",
            "huge": png(9000, 9000, rows=0), "damaged": png(9, 9)[:45]})
        self.browser.open(self.address)
        self.press()
        for name, (_, wanted) in pictures.items():
            self.find(name)
            self.assertEqual(self.corners(), wanted, name)
        self.find("sound")
        self.browser.wait_for("preview.querySelector('audio').duration === 2")
        self.press(" ")
        self.browser.wait_for("preview.querySelector('audio').played.length > 0")
        for name, text in {"text": script, "bytes": "00 01 41 42", "huge": "the most that is shown",
                           "damaged": "the picture is damaged"}.items():
            self.find(name)
            self.assertIn(text, self.browser.texts("#preview")[0])
        self.assertEqual(self.browser.texts("body script, body img"), [])


class JourneyTest(BrowserTest):
    def test_an_invented_game(self):
        chance = random.Random(2)

        def word():
            return "".join(chance.choices("bcdfghjklmnpqrstvwxz", k=9))

        icons = [word() for _ in range(40)]
        members = {f"art/icons/{name}.png": png(8, 8, (*chance.randbytes(3), 255))
                   for name in icons + [word() for _ in range(8)]}
        members["data/items.cfg"] = "".join(f"icon=icons/{name}.png\n" for name in icons).encode()
        write_wad(ARCHIVE, members)
        self.write("game/game.exe", ["data/items.cfg", "art/", f"art/icons/{icons[0]}.png"])
        self.travel(Path("game"), list(members), effort=1)

    if "UNHASH_WHOLE_GAME" in os.environ:
        def test_a_whole_game(self):
            game = Path(os.environ["UNHASH_WHOLE_GAME"])
            self.travel(game / "64", (game / "answers.txt").read_text().splitlines(), effort=2)

    def travel(self, game, names, effort):
        self.answers = {key_of(name): name for name in names}
        self.members = read_wad(game / "data.wad.client")
        before = {path: path.stat().st_mtime_ns for path in game.rglob("*")}
        self.launch(str(game), f"--effort={effort}")
        self.browser.open(self.address)
        self.idle()
        self.catch_up()
        self.browse()
        named = self.name_a_picture()
        self.add_a_list()
        self.steer()
        self.take_out(named)
        self.take_back(named)
        self.assertEqual({path: path.stat().st_mtime_ns for path in game.rglob("*")}, before)

    def catch_up(self):
        counts = self.fresh("overview")
        self.see("#coverage-text", f"{counts['known'] + counts['recovered']:,} of")
        self.see("#run-text", "Not searching")

    def browse(self):
        """Walks down to a picture that a rule has named, and on to the file that mentions it."""
        examples = (rule["example"].lower() for rule in self.ask("overview")["rules"])
        name = next(name for name in examples if name.endswith(".png"))
        self.press("1")
        self.photograph("start")
        for part in name.split("/"):
            while self.browser.texts("#results [aria-current=true] > code")[0].lower() != part:
                self.press("ArrowDown")
            self.press("Enter")
        self.assertIn("PNG", self.browser.texts("#preview p")[0])
        self.photograph("files")
        self.press("d")
        self.assertEqual(self.downloaded("*.png").read_bytes(), self.members[key_of(name)])
        self.tab_to("one.matches('#context button')")
        self.press("Enter")
        self.assertIn("It mentions", self.browser.texts("#context h3"))
        self.photograph("text")
        self.press("Backspace", "d")
        folder = name.rpartition("/")[0] + "/"
        with zipfile.ZipFile(self.downloaded("*.zip")) as archive:
            self.assertEqual(len(archive.namelist()), self.ask("folder", path=folder)["named"])
            for member in archive.namelist():
                self.assertEqual(archive.read(member), self.members[key_of(member)])

    def name_a_picture(self):
        self.press("3", "ArrowRight")
        self.browser.wait_for("!document.querySelector('.thumbnail.picture:not(:has(canvas))')")
        name = self.answers[self.ask("pictures")["results"][1]["hash"]]
        self.press("t", *"no such name")
        self.see("#fits", "fits no file")
        self.press("Escape", "t", *name)
        self.see("#fits", "fits this file")
        self.photograph("pictures")
        self.press("Enter", "Escape")
        self.assertEqual(self.match(name)["status"], "known")
        self.assertEqual(self.idle()["ended"]["kind"], "follow-up")
        return name

    def add_a_list(self):
        name = self.answers[self.ask("search", status="unnamed")["results"][0]["hash"]]
        self.browser.choose_file("#list-to-learn", self.folder / self.write("mine.txt", [name]))
        self.see("#message", "1 newly known")
        self.idle()

    def steer(self):
        self.press("w", *"lantern", "Enter")
        self.see("#message", "The hint lantern led to")
        self.press("4", "D", "P")
        self.see("#run-text", "Paused")
        self.press("P")
        self.see("#run-text", "Searching deeper")
        self.photograph("progress")
        self.press("S")
        self.catch_up()
        self.assertEqual(self.browser.texts("#report td code"),
                         [rule["example"] for rule in self.ask("overview")["rules"]])
        height = self.browser.evaluate("report.querySelector('.line').getBBox().height")
        self.assertGreater(height, 0)
        self.press("2")
        self.photograph("review")

    def take_out(self, named):
        self.press("e")
        self.use("download-list")
        listed = self.downloaded("*-names.txt").read_text().splitlines()
        self.assertIn(named, listed)
        self.assertLessEqual(set(map(key_of, listed)), set(self.answers))
        self.browser.choose_file("#list-to-update", self.folder / "mine.txt")
        self.assertCountEqual(self.downloaded("mine.txt").read_text().lower().splitlines(), listed)
        self.use("extract")
        self.see("#take-out-message", f"Extracted {len(self.members):,} files")
        self.photograph("take-out")
        folder = Path(self.browser.texts("#extraction-folder")[0])
        self.assertTrue(folder.is_relative_to(self.home))
        self.assertEqual((folder / named).read_bytes(), self.members[key_of(named)])
        self.press("Escape")

    def take_back(self, named):
        self.press("5")
        run = self.match(named)["run"]
        self.use(f"run-{run}")
        self.assertNotEqual(self.match(named)["status"], "known")
        self.photograph("history")
        self.press("U")
        self.assertEqual(self.match(named)["status"], "known")
