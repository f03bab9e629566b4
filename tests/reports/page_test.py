import json
import os
import unittest
from pathlib import Path

from browser import CHROMIUM, Browser
from game import FAMILY, HIDDEN, LEAD, LEAD_RIVAL, SCRIPT, SHIPS, GameTest, hex_of, js5


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class PageTest(GameTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def setUp(self):
        super().setUp()
        self.serve("--effort", "1", "--threads", "1")
        self.browser.events.clear()

    def tearDown(self):
        if folder := os.environ.get("UNHASH_SCREENSHOTS"):
            Path(folder, f"{self.id()}.png").write_bytes(self.browser.screenshot())
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        self.assertIsNone(self.browser.evaluate("window.pwned"))
        self.browser.call("Page.navigate", url="about:blank")

    def settle(self):
        self.browser.wait_for("document.body.ariaBusy === 'false'")

    def open(self, address):
        self.browser.open(address)
        self.settle()
        self.press("2")

    def press(self, *keys):
        for key in keys:
            self.browser.press(key)
        self.settle()

    def test_reviews_rivals_and_families_with_keys(self):
        self.open(self.address)
        self.assertEqual(self.browser.texts("#results code"), FAMILY)
        self.assertEqual(self.browser.texts(".rival > code"), [LEAD, LEAD_RIVAL])
        self.assertEqual(self.browser.texts(".standing"), ["candidate0.900", "candidate0.050"])
        self.assertIn(f"An edit of {SHIPS[0]}.", self.browser.texts(".rival p"))
        self.assertIn("UI/Title.png", self.browser.texts(".rival li code"))
        self.assertEqual(len(set(self.browser.evaluate(
            "[...document.querySelectorAll('.rival')].map((card) => card.offsetTop)"))), 1)

        self.press("ArrowRight", "r")
        self.assertEqual([self.status(LEAD), self.status(LEAD_RIVAL)], ["candidate", "rejected"])
        self.press("j", "a")
        self.assertEqual(self.names("voice/*", "--status", "known"), [FAMILY[1]])
        self.press("A")
        self.assertEqual([self.status(name) for name in FAMILY], ["known"] * 3)
        self.assertEqual(self.browser.texts("#results li"), [])
        self.assertEqual(self.browser.texts("#coverage-text"), ["15 of 17 named (88.2%)"])

        own = (f"http://127.0.0.1:{self.port}/", "data:")
        for sent in self.browser.seen("Network.requestWillBeSent"):
            self.assertTrue(sent["request"]["url"].startswith(own), sent)
        self.assertNotIn(self.token, self.browser.evaluate("location.href"))

    def add_candidates(self, confidences):
        self.load("js5", map(hex_of, confidences), [])
        for name, confidence in confidences.items():
            self.sql("INSERT INTO name_facts (target, name, claim, status, confidence, strategy) "
                     "SELECT id, ?, 'candidate', 'candidate', ?, 'grids' FROM keys WHERE hash = ?",
                     name, confidence, js5(name))

    def click(self, selector):
        self.browser.evaluate(f"document.querySelector('{selector}').click()")
        self.settle()

    def test_judges_groups_and_selections_and_takes_them_back(self):
        grid = [f"maps/w{world}_{level:02}.bin" for world in (1, 2, 3) for level in range(1, 6)]
        junk = [f"fx/<b>smoke_{word}.vfx" for word in ("ant", "bee", "cow", "dog", "eel")]
        self.add_candidates(dict.fromkeys(grid, 0.95) | dict.fromkeys(junk, 0.004))
        self.unhash("accept", grid.pop())
        self.open(self.address)
        self.assertEqual(self.browser.texts(".heading b"), ["maps/w#_#.bin", "german"])
        self.assertEqual(self.browser.texts("#under-floor"), ["5 more are under it"])
        self.browser.wait_for("group.textContent.includes('✓')")
        self.assertEqual(self.browser.texts(".cells th"),
                         ["", "01", "02", "03", "04", "05", "1", "2", "3"])
        self.assertEqual(self.browser.texts(".cells td"), ["0.95"] * 14 + ["✓"])
        self.browser.resize(1280, 400)
        self.addCleanup(self.browser.resize, 1280, 800)
        self.press("j", "k")
        self.assertEqual(self.browser.evaluate("detail.scrollTop"), 0)

        self.press("x", "j", "x")
        self.click(".cells tr:last-child button")
        self.press("r")
        self.assertEqual(self.names("--status", "rejected"), [grid[0], grid[2], grid[10]])
        self.press("u", "A")
        self.assertEqual({self.status(name) for name in grid}, {"known"})

        self.browser.evaluate("floor.value = '0.001'; floor.onchange()")
        self.press("n", "R")
        self.assertEqual(self.names("--status", "rejected"), junk)
        self.press("u", "u")
        self.assertEqual({self.status(name) for name in grid + junk}, {"candidate"})
        self.assertEqual(self.browser.texts("#results b b"), [])

    def test_narrows_the_queue_to_one_list(self):
        wanted = self.folder / "wanted [1].txt"
        wanted.write_text(f"0x{hex_of(LEAD)}\n")
        self.unhash("import", wanted, "--scheme", "js5")
        self.open(self.address)
        self.assertIn(wanted.name, self.browser.texts("#list option"))
        self.browser.evaluate("list.value = [...list.options].find((one) =>"
                              " one.text.startsWith('wanted')).value; list.onchange()")
        self.settle()
        self.assertEqual(self.browser.texts("#results code"), [LEAD])

    def test_starts_a_suggested_search_and_shows_its_progress(self):
        self.open(self.address)
        self.press("s")
        self.browser.wait_for("suggestions.children.length > 1")
        suggested = "".join(self.browser.texts("#suggestions code"))
        self.assertEqual(("ships/" in suggested, "voice" in suggested), (True, False))
        self.browser.evaluate("pattern.value = 'ships/(black|pink)_hull.dds'")
        self.click("#finder [value=start]")
        self.browser.wait_for("message.textContent === 'The search found 1 name'")
        self.assertEqual(self.status(HIDDEN[0]), "recovered")

    def test_searches_and_shows_names_as_text(self):
        self.open(self.address)
        self.press("/", *"ui/*r*")
        self.browser.wait_for("document.querySelectorAll('#results li').length === 2")
        self.press("Enter", "j")
        self.assertEqual(self.browser.texts("#results code"), [r"ui/\x1b[31mred\x9d.png", SCRIPT])
        self.assertEqual(self.browser.texts(".rival > code"), [SCRIPT])
        self.assertIn(r"ui/caf\xe9.png", self.browser.texts(".rival li code"))
        self.assertEqual(self.browser.texts("body script, body img"), [])
        self.assertEqual(self.query("--status", "rejected", code=1), [])

    def test_a_name_typed_in_the_search_box_is_the_one_that_is_accepted(self):
        typed = LEAD.replace("oi", "q+")
        self.open(self.address)
        self.browser.evaluate(f"search.value = {json.dumps(typed)}; search.oninput()")
        self.browser.wait_for("results.children.length === 1")
        self.assertEqual(self.browser.texts(".rival > code")[1:], [LEAD, LEAD_RIVAL])
        self.press("a")
        self.assertEqual(self.names("v*", "--status", "known"), [typed])

    def test_asks_for_the_token_and_tells_of_a_running_writer(self):
        self.browser.open(self.address.split("#")[0])
        self.settle()
        self.assertTrue(self.browser.evaluate("document.querySelector('dialog').open"))
        self.press(*self.token, "Enter")
        self.press("2")
        writer = self.hold_database()
        self.press("R")
        self.assertIn("busy with another run", self.browser.texts("#message")[0])
        self.browser.wait_for("work.textContent.includes('Another program is writing')")
        writer.communicate(SHIPS[0].encode())
        self.press("R")
        self.assertEqual(self.names("--status", "rejected"), sorted(FAMILY))

    def test_the_report_draws_its_charts(self):
        self.unhash("report", "--html", self.folder / "report.html")
        self.browser.open((self.folder / "report.html").as_uri())
        self.assertIn("ui/<script>window.pwned=1</", self.browser.texts("td code"))
        self.assertEqual(self.browser.texts("script, img"), [])
        self.assertEqual(self.browser.evaluate(
            "[...document.querySelectorAll('svg')].map((svg) => svg.querySelector('g').getBBox())"
            ".map((box) => box.height > 0)"), [True, True])
        colours = self.browser.evaluate(
            "[...document.querySelectorAll('.row')].map((r) => getComputedStyle(r).background)")
        self.assertGreater(len(set(colours)), 3)
