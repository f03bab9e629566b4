"""The rules of docs/architecture.md that the compiler does not enforce."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
LAYERS = re.findall(r"^\| `(\w+)/` \|", (ROOT / "docs/architecture.md").read_text(), re.M)


def layers_with(pattern):
    return {layer for layer in LAYERS for file in (ROOT / layer).rglob("*")
            if file.suffix in (".h", ".cc", ".cu", ".cuh") and re.search(pattern, file.read_text())}


class LayersTest(unittest.TestCase):
    def test_a_folder_includes_only_those_below_it(self):
        self.assertEqual((LAYERS[0], LAYERS[-1]), ("cli", "base"))
        for place, layer in enumerate(LAYERS):
            self.assertLessEqual(layers_with(f'#include "{layer}/'), set(LAYERS[:place + 1]), layer)

    def test_only_names_writes_names(self):
        self.assertEqual(layers_with(r"\bstore_first_names\(|\bFactWriter [a-z]"),
                         {"names", "storage"})

    def test_scoring_reads_no_database(self):
        self.assertNotIn("scoring", layers_with(r'\bDatabase\b|"storage/(?!records|matches)'))

    def test_only_the_command_line_knows_flags(self):
        # The report suggests whole commands, for a person to paste.
        flag = r'(?m)^[^/"\n]*"(?![^"\n]*unhash )(?! --scheme ")[^"\n]*--[a-z]'
        self.assertEqual(layers_with(flag), {"cli"})

    def test_only_a_session_opens_a_database_to_write(self):
        opening = r"\bWriterOptions\b|Database \w+[({][^;]*Access::(write|create)"
        self.assertEqual(layers_with(opening), {"app", "storage"})

    def test_only_the_program_handles_signals_and_exits(self):
        self.assertEqual(layers_with(r"signal_set|sigaction|\b_?[Ee]xit\("), {"cli"})
