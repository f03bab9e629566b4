import html.parser
import os
import subprocess
from pathlib import Path

from game import HIDDEN, PROGRAM, RECOVERED, SCRIPT, GameTest, hex_of


class Page(html.parser.HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


class ReportTest(GameTest):
    def lines(self, *words):
        return [" ".join(line.split()) for line in self.unhash("report", *words).splitlines()]

    def test_counts(self):
        lines = self.lines()
        for line in ["game.db: 12 of 17 targets named (70.5%): 11 known, 1 recovered; "
                     "5 unnamed, 3 with a candidate",
                     "10 8 2 80.0% main.dat", "7 6 1 85.7% ships/", "3 3 0 100.0% ui/",
                     f"0.999 {RECOVERED} (swap)", "1 6 2 M 5 G 30.0 s 2 swap",
                     "3 * (directory unknown)",
                     "1 ships/*.dds (likely, from neighbours in the table)"]:
            self.assertIn(line, lines)
        self.assertIn("And 3 more; `unhash report --rows N` shows more.", self.lines("--rows", "1"))

    def test_a_table_in_hash_order_places_nothing(self):
        self.sql("UPDATE table_entries SET position = position % 3 * 100 + position + 1000")
        self.assertIn("2 * in main.dat (directory unknown)", self.lines())

    def test_the_commands_run_as_they_stand_and_reach_their_clusters(self):
        self.load("sine-mora", ["620CB43B B9C2E077 rsb"], ["render/stateblocks/default"])
        self.unhash("learn", "-", "--words", stdin=b"black\ndepth\nas\n16")
        commands = [line for line in self.lines() if line.startswith("unhash search")]
        self.assertEqual(len(commands), 4)
        path = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
        subprocess.run(["bash", "-ec", "\n".join(commands)], env={**os.environ, "PATH": path},
                       check=True, capture_output=True)
        found = self.names("--status", "candidate,recovered")
        for name in [*HIDDEN, "render/stateblocks/depth_as_16.rsb"]:
            self.assertIn(name, found)

    def test_the_page_stands_alone_and_keeps_names_as_text(self):
        self.unhash("import", "-", "--scheme", "js5", stdin=hex_of(SCRIPT + "/x.<b>").encode())
        self.unhash("accept", SCRIPT + "/x.<b>")
        self.unhash("report", "--html", self.folder / "report.html")
        page = Page((self.folder / "report.html").read_text(encoding="utf-8"))
        self.assertFalse({"script", "img", "link"} & set(page.tags))
        self.assertFalse({"src", "href", "onerror"} & page.attributes)
        self.assertEqual(page.tags.count("svg"), 2)
        for text in [SCRIPT + "/", RECOVERED, "70.5%", "unhash search"]:
            self.assertIn(text, page.text)

    def test_the_page_never_replaces_the_database(self):
        self.unhash("report", "--html", self.db, code=2)
        self.assertEqual(self.status(RECOVERED), "recovered")
