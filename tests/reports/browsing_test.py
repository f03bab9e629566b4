"""The routes that browse a game, show its members and take them out."""

import collections
import io
import os
import random
import re
import struct
import zipfile
from pathlib import Path

from media import dds, key_of, png, solid_block, tga, wav, write_wad
from program import ROOT
from served import ARCHIVE, ServedTest

PAGE = b"<!doctype html><script>alert(1)</script>"
MEMBERS = {
    "ui/title.png": png(3, 2), "ui/icons/sword.png": png(1, 1), "ui/page.html": PAGE,
    "ui/menu.cfg": b'icon="icons/sword.png"\r\n\tlogo="ui/title.png"\nmissing="ui/gone.png"\n',
    "sound/step.wav": wav(0.01), "../escape.txt": b"out", "zq/xk7wv.png": png(2, 2),
    "zq/kkq9z.bin": bytes(range(256)),
}
KNOWN = list(MEMBERS)[:6]
OPEN_ROUTES = {"lookup", "search", "review", "queue", "lists", "suggestions", "target", "coverage",
               "progress"}


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes()
            for path in Path(folder).rglob("*") if path.is_file()}


class BrowsingTest(ServedTest):
    def test_every_route_but_the_look_ups_needs_the_token(self):
        self.serve(MEMBERS, KNOWN)
        source = "".join(file.read_text() for file in (ROOT / "service/routes").glob("*.cc"))
        routes = re.findall(r'\{"(GET|POST)", "(\w+)"', source)
        self.assertGreater(len(routes), 30)
        for method, route in routes:
            if route not in OPEN_ROUTES and (method, route) != ("GET", "run"):
                self.fetch(route, {} if method == "POST" else None, 401, token="wrong")
        self.fetch("learn", b"x" * (2**20 + 1), 413, token="wrong")

    def test_the_tree_holds_each_target_once_and_its_counts_add_up(self):
        chance = random.Random(3)
        names = {"/".join(chance.choices(["a", "a.b", "a b", "ab", "é", "z"], k=chance.randrange(4))
                          + [f"f{number}.bin"]) for number in range(400)}
        known = chance.sample(sorted(names), 300)
        self.serve(dict.fromkeys(names, b"\0"), known)
        under = collections.Counter(name[:end] for name in known for end in range(len(name))
                                    if end == 0 or name[end - 1] == "/")
        seen, left = [], [""]
        while left:
            path = left.pop()
            folder = self.fresh("folder", path=path.upper().replace("É", "é"), limit=0)
            self.assertEqual(folder["named"], under[path], path)
            pages = [self.ask("folder", path=path, offset=offset, limit=7)
                     for offset in range(0, folder["total"], 7)]
            left += [one["path"] for page in pages for one in page["folders"]]
            files = [hit for page in pages for hit in page["results"]]
            self.assertEqual([hit["name"] for hit in files if hit["name"]],
                             sorted(name for name in known if re.sub("[^/]*$", "", name) == path))
            seen += [hit["hash"] for hit in files]
        self.assertCountEqual(seen, map(key_of, names))
        self.assertEqual(self.ask("folder", path="_unknown")["unnamed"], 100)
        self.fetch("folder", path="nowhere", code=404)

    def test_the_tree_follows_a_change_by_another_program(self):
        self.serve(MEMBERS, KNOWN)
        self.unhash("harvest", "g.db", "game")
        self.assertEqual([hit["hash"] for hit in self.fresh("pictures")["results"]],
                         [key_of("zq/xk7wv.png")])
        self.unhash("accept", "g.db", "zq/xk7wv.png")
        self.assertEqual(self.fresh("pictures")["total"], 0)
        self.assertEqual(self.ask("folder", path="zq/")["named"], 1)
        self.assertEqual(self.ask("overview")["curve"][-1]["names"], len(KNOWN) + 1)

    def test_a_member_has_its_mentions_and_its_neighbours(self):
        self.serve(MEMBERS, KNOWN)
        self.unhash("harvest", "g.db", "game")
        links = self.fresh("details", id=self.id_of("ui/menu.cfg"))["mentions"]["links"]
        self.assertLessEqual({("icons/sword.png", "ui/icons/sword.png"), ("ui/gone.png", None),
                              ("ui/title.png", "ui/title.png")},
                             {(link["mention"], link["member"] and link["member"]["name"])
                              for link in links})
        sword = self.fresh("details", id=self.id_of("ui/icons/sword.png"))
        self.assertEqual([link["member"]["name"] for link in sword["mentioned_by"]["links"]],
                         ["ui/menu.cfg"])
        table = sorted(map(key_of, MEMBERS))
        own = table.index(sword["hash"])
        self.assertEqual([row["hash"] for row in sword["rows"]],
                         table[max(own - 3, 0):own] + table[own + 1:own + 4])

    def test_a_reference_in_a_table_links_two_members_even_without_names(self):
        self.serve(MEMBERS)
        self.unhash("harvest", "g.db", "game")
        ends = [self.id_of(name) for name in ("zq/kkq9z.bin", "zq/xk7wv.png")]
        self.sql("INSERT INTO table_references SELECT f.id, a.hash, 0, b.hash, 0 "
                 "FROM read_files f, keys a, keys b WHERE (a.id, b.id) = ({}, {})".format(*ends))
        for side, (own, other) in {"mentions": ends, "mentioned_by": ends[::-1]}.items():
            [link] = self.fresh("details", id=own)[side]["links"]
            self.assertEqual((link["mention"], link["member"]["target"]), (None, other))

    def test_a_typed_name_is_tried_on_every_target_and_completed_for_one(self):
        self.serve(MEMBERS | {"ui/icons/axe.png": png(1, 1)}, KNOWN)
        self.unhash("extract", "g.db", ARCHIVE, "out")

        def fits(name):
            answer = self.fresh("fit", name=name, id=self.id_of("ui/icons/axe.png"))
            return [(fit["name"], fit["member"]["hash"]) for fit in answer["fits"]]

        for typed in ("axe", "axe.png", "icons/axe", "ui/icons/axe.png"):
            self.assertEqual(fits(typed), [("ui/icons/axe.png", key_of("ui/icons/axe.png"))])
        self.assertEqual(fits("zq/kkq9z.bin"), [("zq/kkq9z.bin", key_of("zq/kkq9z.bin"))])
        self.assertEqual(fits("mace"), [])

    def test_members_are_told_apart_and_never_sent_as_what_a_browser_runs(self):
        members = MEMBERS | {"a.txt": "π\tx\x1b\n".encode("utf-16") + "y".encode("utf-16-le") * 200,
                             "b.txt": b"caf\xe9", "empty": b""}
        self.serve(members, KNOWN)
        for name, kind in [("ui/title.png", "picture"), ("sound/step.wav", "sound"),
                           ("ui/page.html", "text"), ("zq/kkq9z.bin", "bytes"), ("empty", "text")]:
            self.assertEqual(self.ask("member", id=self.id_of(name))["kind"], kind)
            self.assertEqual(self.fetch("bytes", id=self.id_of(name)), members[name])
            self.assertEqual([self.headers[key] for key in (
                "Content-Type", "X-Content-Type-Options", "Content-Disposition")],
                ["application/octet-stream", "nosniff", "attachment"])
        self.assertEqual(self.ask("member", id=self.id_of("a.txt"))["text"][:9], "π\tx\\x1b\ny")
        self.assertEqual(self.ask("member", id=self.id_of("b.txt"))["text"], "caf\\xe9")
        self.fetch("picture", id=self.id_of("ui/page.html"), code=422)

    def test_a_member_follows_its_archive(self):
        self.serve(MEMBERS, KNOWN)
        title, page = self.id_of("ui/title.png"), self.id_of("ui/page.html")
        self.fetch("bytes", id=title)
        write_wad(ARCHIVE, {"ui/page.html": b"patched"})
        os.utime(ARCHIVE, (1, 1))
        self.assertEqual(self.fetch("bytes", id=page), b"patched")
        self.assertIn("has changed", self.ask("bytes", id=title, code=422)["error"])

    def test_pictures_are_measured_before_they_are_decoded(self):
        pixels = [(x, 2 * x, 3 * x, 255 - x) for x in range(6)]
        rgba = bytes(value for pixel in pixels for value in pixel)
        blocks = solid_block("bc1", 1, 0) * 4 + solid_block("bc1", 0, 1)
        good = {
            "png": (png(3, 2), "png 3 2", png(3, 2)), "tga": (tga(3, 2, pixels), "rgba 3 2", rgba),
            "dxgi": (dds(3, 2, rgba, dxgi=28), "rgba 3 2", rgba),
            "565": (dds(1, 1, b"\x1f\xf8", masks=(0xF800, 0x7E0, 0x1F, 0), bits=16), "rgba 1 1",
                    b"\xff\0\xff\xff"),
            "mipmap": (dds(8, 8, blocks, b"DXT1", mipmaps=2), "bc1 4 4", blocks[32:]),
        }
        large = {
            "wide": png(16385, 1), "many": png(6000, 6000, rows=0),
            "large tga": struct.pack("<2xB9xHHBB", 10, 9000, 9000, 32, 8),
            "large dds": dds(2**32 - 1, 2**32 - 1, b"", b"DXT5"),
            "jpeg": b"\xff\xd8\xff\xc0" + struct.pack(">HBHHB3B", 11, 8, 20000, 20000, 1, 1, 17, 0),
        }
        cut = {f"{name} {size}": file[:size] for name, (file, _, _) in good.items()
               for size in range(0, len(file), 5)}
        self.serve({name: file for name, (file, _, _) in good.items()} | large | cut)
        for name, (_, header, data) in good.items():
            self.assertEqual(self.fetch("picture", id=self.id_of(name), side=4), data, name)
            self.assertEqual(self.headers["X-Picture"], header)
        for name in large:
            refusal = self.ask("picture", id=self.id_of(name), code=422)["error"]
            self.assertIn("the most that is shown", refusal)
        for name in cut:
            self.ask("member", id=self.id_of(name))
            if name.split()[0] not in ("png", "tga"):
                self.fetch("picture", id=self.id_of(name), side=4, code=422)

    def zipped(self, selection):
        with zipfile.ZipFile(io.BytesIO(self.fetch("zip", selection))) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def extracted(self, selection):
        self.ask("extract", selection)
        return self.until("extract", lambda state: not state["running"])

    def test_a_zip_an_extraction_and_the_command_choose_the_same_members(self):
        self.serve(MEMBERS, KNOWN, "--extract-to", "page")
        self.unhash("harvest", "g.db", "game")
        self.fresh("folder")
        unnamed = {f"_unknown/{key_of('zq/xk7wv.png')}.png": MEMBERS["zq/xk7wv.png"]}
        for selection, words, names in [
                ({"folder": "ui/icons"}, ["--directory", "ui/icons"], ["ui/icons/sword.png"]),
                ({"q": "*.wav"}, ["*.wav"], ["sound/step.wav"]),
                ({"targets": [self.id_of("ui/page.html")]}, [key_of("ui/page.html")],
                 ["ui/page.html"]),
                ({"directory": "ui", "extension": "png"}, ["--directory=ui", "--extension=png"],
                 ["ui/title.png", "ui/icons/sword.png"]),
                ({"status": "unnamed", "extension": "png"},
                 ["--status=unnamed", "--extension=png"], None)]:
            wanted = unnamed if names is None else {name: MEMBERS[name] for name in names}
            self.assertEqual(self.zipped(selection), wanted)
            self.assertIsNone(self.extracted(selection)["error"])
            self.unhash("extract", "g.db", ARCHIVE, "command", *words)
            for folder in ("page", "command"):
                self.assertEqual(files_in(folder), wanted)
                for name in wanted:
                    Path(folder, name).unlink()

    def test_nothing_leaves_its_folder_or_is_replaced_unasked(self):
        self.serve(MEMBERS, KNOWN, "--extract-to", "out/files")
        self.assertEqual([name for name in self.zipped({}) if ".." in name], [])
        self.extracted({})
        self.assertCountEqual(files_in("out/files").values(), MEMBERS.values())
        self.assertEqual(os.listdir("out"), ["files"])
        Path("out/files/ui/page.html").write_text("edited")
        self.assertEqual(self.extracted({})["outcome"]["skipped"], len(MEMBERS))
        self.assertEqual(Path("out/files/ui/page.html").read_text(), "edited")
        self.extracted({"overwrite": True})
        self.assertEqual(Path("out/files/ui/page.html").read_bytes(), PAGE)

    def test_a_request_names_no_path(self):
        self.serve(MEMBERS, KNOWN)
        self.fetch("extract", {"to": "elsewhere"}, 400)
        self.fetch("zip", {"folder": str(self.folder)}, 404)
        for route in ("export", "search"):
            self.assertIn("name of a scheme", self.ask(route, scheme="a.toml", code=400)["error"])
        for name in ("../a.txt", "a\\b.txt", "..", "c:d"):
            self.fetch("learn", b"zq/kkq9z.bin", 400, name=name)

    def test_lists_go_out_in_every_format_and_come_in(self):
        self.serve(MEMBERS, KNOWN)
        for form in self.ask("formats")["formats"]:
            self.unhash("export", "g.db", "--format", form, "-o", "list.txt")
            self.assertEqual(self.fetch("export", format=form), Path("list.txt").read_bytes())
        own = f"{key_of('ui/title.png')} ui/title.png\r\n".encode()
        Path("own.txt").write_bytes(own)
        self.unhash("export", "g.db", "--update", "own.txt")
        self.assertEqual(self.fetch("update", own, name="own.txt"), Path("own.txt").read_bytes())
        self.assertEqual(self.headers["X-New-Names"], str(len(KNOWN) - 1))
        large = ("zq/kkq9z.bin\r\n" * 50_000).encode("utf-16")
        learned = self.ask("learn", large, name="mine é.txt")
        self.assertEqual((learned["known"], self.match("zq/kkq9z.bin")["status"]), (1, "known"))
        self.assertIn("mine é.txt", self.ask("lists")["lists"])
        self.ask("undo", {"run": learned["run"]})
        self.assertEqual(self.match("zq/kkq9z.bin")["status"], "unnamed")
