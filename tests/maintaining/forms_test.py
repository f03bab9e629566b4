"""JSON, packed lists, typed hashes and enums, and what a list's other columns tell."""

import gzip
import json
import os
import unittest
import zipfile
import zlib
from pathlib import Path

from hashes import cod
from program import ROOT, ProgramTest, crc

NAMES = ["boat.mdl", "buoy \"red\".mdl", "caf\u00e9.mdl", "pier.mdl", "rope.mdl"]
HITMAN = Path(os.environ.get("UNHASH_SHARED", ROOT.parent / "shared"),
              "archives-3/hitman-hashes/RTLV.json")


def number(name):
    return zlib.crc32(name.lower().encode())


# Each makes a document of pairs of a name and what the list has for it.
DOCUMENTS = [
    lambda pairs: [{"id": crc(n)[2:], "label": "x", "value": text} for n, text in pairs],
    lambda pairs: {crc(n): text for n, text in pairs},
    lambda pairs: {"version": 2, "files": [{"path": text, "crc": number(n)} for n, text in pairs]},
    lambda pairs: {crc(n): {"name": text} for n, text in pairs},
    lambda pairs: [[number(n), text] for n, text in pairs],
    lambda pairs: {"authors": ["the crew"],
                   "packs": [{"title": "harbour", "files": {crc(n): text for n, text in pairs}}]},
]


class FormsTest(ProgramTest):
    def imported(self, data, database="g.db"):
        Path("list").write_bytes(data)
        self.unhash("import", database, "list", "--scheme", "crc32")
        self.assertEqual(self.errors, "")
        return self.exported(database=database), len(self.exported("--unknown", database=database))

    def updated(self, database="g.db"):
        self.unhash("export", database, "--update", "list")
        return Path("list").read_bytes()

    def test_json_is_read_and_only_a_solved_value_changes(self):
        styles = [({"indent": 2}, "utf-8"), ({"separators": (",", ":")}, "utf-8-sig"),
                  ({"indent": "\t", "ensure_ascii": False}, "utf-16")]
        for place, document in enumerate(DOCUMENTS):
            style, encoding = styles[place % len(styles)]

            def text(solved):
                pairs = [(name, name if name != "pier.mdl" or solved else "") for name in NAMES]
                return json.dumps(document(pairs), **style).replace("\n", "\r\n").encode(encoding)

            with self.subTest(place):
                database = f"{place}.db"
                self.assertEqual(self.imported(text(False), database), (NAMES[:3] + NAMES[4:], 1))
                self.unhash("accept", database, "pier.mdl")
                self.assertEqual(self.updated(database), text(True))

    def test_a_new_json_record_is_written_like_its_neighbours(self):
        self.add_targets(NAMES)
        self.unhash("learn", "g.db", "-", lines=NAMES)
        for document in DOCUMENTS[1:] + [lambda pairs: [text for _, text in pairs],
                                         lambda pairs: {text: crc(n) for n, text in pairs}]:
            for style in ({"indent": 1}, {}):
                some, all = (json.dumps(document(zip(names, names)), ensure_ascii=False, **style)
                             for names in (NAMES[1:4], NAMES))
                Path("list").write_bytes(some.encode())
                self.assertEqual(self.updated().decode(), all)

    def test_json_lines_take_any_keys_and_gain_a_missing_one(self):
        rows = [{"k": crc(name), "v": name} for name in NAMES]
        open_rows = rows[:-1] + [{"k": crc(NAMES[-1])}]
        self.assertEqual(self.imported("\n".join(map(json.dumps, open_rows)).encode()),
                         (NAMES[:-1], 1))
        self.unhash("accept", "g.db", NAMES[-1])
        self.assertEqual(self.updated().decode(), "\n".join(map(json.dumps, rows)))

    def test_broken_json_is_refused_by_its_line(self):
        self.write("list", ["[", f'{{"hash": "{crc("a")}"}},', "{oops}", "]"])
        self.unhash("import", "g.db", "list", "--scheme", "crc32", code=3)
        self.assertRegex(self.errors, "list: not valid JSON.* line 3")

    def test_a_first_name_that_starts_as_json_does_is_a_name(self):
        for place, name in enumerate(["[[assembly:a.mat].fx](dx11).pc_mate", "[01] a.wav",
                                      '["b"] c.wav', "[{d}].tex", "[[1,2]].bin", "{e}.tex"]):
            self.unhash("import", f"{place}.db", "-", "--scheme", "crc32",
                        lines=[crc(name), crc("z")])
            self.unhash("learn", f"{place}.db", "-", lines=[name, "z"])
            self.assertEqual(self.exported(database=f"{place}.db"), sorted([name, "z"]))

    def test_packed_lists(self):
        text = "".join(f"{crc(name)} {name}\n" for name in NAMES).encode()
        packed = [gzip.compress(text), gzip.compress(text[:30]) + gzip.compress(text[30:])]
        for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            with zipfile.ZipFile("l.zip", "w", method) as archive:
                archive.writestr("lists/", "")
                archive.writestr("lists/names.txt", text)
            packed.append(Path("l.zip").read_bytes())
        for place, data in enumerate(packed):
            self.assertEqual(self.imported(data, f"{place}.db"), (NAMES, 0))
            self.unhash("export", f"{place}.db", "--update", "list", code=3)
            Path("cut").write_bytes(data[:-9])
            self.unhash("learn", f"{place}.db", "cut", code=3)

    def test_a_type_after_the_hash_is_a_hint_and_is_written_again(self):
        rows = [f"{number(name):08X}.MESH,{name}\n" for name in NAMES[2:] + ["sail.mdl"]]
        last_open = "".join(rows[:-1]) + rows[-1].split(",")[0]
        self.assertEqual(self.imported(last_open.encode()), (NAMES[2:], 1))
        self.assertIn("mesh", self.unhash("query", "g.db", crc("sail.mdl")))
        self.unhash("accept", "g.db", "sail.mdl")
        self.assertEqual(self.updated().decode(), "".join(rows).rstrip())

    def test_an_enum(self):
        def text(*names):
            lines = [f"\t{name} = 0x{number(name):08X}u,\n" for name in names]
            return f"// Ids\nenum Sound {{\n{''.join(lines)}}};\n".encode()

        self.assertEqual(self.imported(text("Bell", "Gull", "Wave")), (["Bell", "Gull", "Wave"], 0))
        self.assertEqual(self.sql("SELECT name FROM examples"), [])
        self.add_targets(["horn"])
        self.unhash("accept", "g.db", "Horn")
        self.assertEqual(self.updated(), text("Bell", "Gull", "Horn", "Wave"))

    def test_an_enum_of_c_sharp_still_compiles_after_an_update(self):
        def text(*names):
            lines = ",\n".join(f"        {name} = 0x{number(name):08X}" for name in names)
            return ("using System;\nnamespace Game\n{\n    [Flags]\n    public enum Sound : uint\n"
                    f"    {{\n{lines}\n    }}\n}}\n").encode()

        self.assertEqual(self.imported(text("Bell", "Gull", "Horn")), (["Bell", "Gull", "Horn"], 0))
        self.assertEqual(self.sql("SELECT name FROM examples"), [])
        self.add_targets(["wave", "foam.wav"])
        self.unhash("accept", "g.db", "Wave", "foam.wav")
        self.assertEqual(self.updated().replace(b",\n    }", b"\n    }"),
                         text("Bell", "Gull", "Horn", "Wave"))
        self.assertIn("left out 1 name that cannot be a constant's", self.errors)

    def test_defined_constants(self):
        names = ["Bell", "Gull", "Wave"]
        text = "#pragma once\n" + "".join(f"#define {name} {crc(name.lower())}\n" for name in names)
        self.assertEqual(self.imported(text.encode()), (names, 0))

    def test_a_placeholder_gives_way_to_the_name(self):
        for place, placeholder in enumerate(["unknown", crc("pier.mdl")]):
            rows = "".join(f"{crc(name)}\t{name}\n" for name in NAMES)
            Path("list").write_bytes(rows.replace("pier.mdl", placeholder).encode())
            self.unhash("import", f"{place}.db", "list", "--scheme", "crc32")
            self.assertIn(f"\t{placeholder}\n", self.updated(f"{place}.db").decode())
            self.unhash("accept", f"{place}.db", "pier.mdl")
            self.assertEqual(self.updated(f"{place}.db").decode(), rows)
            self.assertIn("replaced 1 name", self.errors)

    def test_a_wide_hash_in_two_halves(self):
        def text(names):
            return "high,low,name\n" + "".join(
                f"{cod(name) >> 32:08x},{cod(name) % 2**32:08x},{name}\n" for name in names)

        names = ["boat", "buoy", "pier", "rope", "sail"]
        Path("list").write_text(text(names[:-1]))
        self.unhash("import", "g.db", "list", "-", "--scheme", "cod", lines=[hex(cod("sail"))])
        self.assertEqual(self.exported(), names[:-1])
        self.unhash("accept", "g.db", "sail")
        self.assertEqual(self.updated().decode(), text(names))

    def test_other_columns_give_a_type_a_folder_and_an_archive(self):
        rows = ["hash,type,folder,archive", f"{crc('a')},dds,ui/icons,menu.pak",
                f"{crc('b')},wav,,sound.pak"]
        self.assertEqual(self.imported("\n".join(rows).encode()), ([], 2))
        self.assertRegex(self.unhash("query", "g.db", crc("a")), "ui.icons..*dds.*menu.pak")
        self.assertEqual(self.exported("--unknown", "--archive", "sound.pak"), [crc("b")[2:]])

    def test_a_folder_in_place_of_a_name_is_searched(self):
        names = [f"harbour/{word}.png" for word in ("boat", "pier", "rope", "sail")]
        rows = [f"{crc(name)}|{name}" for name in names]
        rows += [f"{crc(name.replace('harbour', 'qzxv/jkq'))}|qzxv/jkq/" for name in names]
        Path("s.toml").write_text("name = 'plain'\nalgorithm = 'crc'\nbits = 32\n"
                                  "polynomial = 0xEDB88320\nseed = -1\nfinal_xor = -1\n")
        self.unhash("import", "g.db", self.write("list", rows), "--scheme", "s.toml")
        self.assertEqual(self.errors, "")
        self.unhash("recover", "g.db", "--effort", "1", "--device", "cpu")
        self.assertIn("qzxv/jkq/pier.png", self.exported())

    @unittest.skipUnless(HITMAN.exists(), f"{HITMAN} is absent")
    def test_a_blanked_path_of_hitman_comes_back_byte_for_byte(self):
        whole = HITMAN.read_bytes()
        path = json.loads(whole)[3]["path"]
        Path("list").write_bytes(whole.replace(path.encode(), b""))
        self.unhash("import", "g.db", "list")
        self.unhash("accept", "g.db", path)
        self.assertEqual(self.updated(), whole)
