"""Runs the Python examples of the docs, each beside a copy of the example game in UNHASH_EXAMPLE.

It is also run on its own, by a Python that has the wheel installed.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
# A line of an example that ends in "# prints TEXT" must do so.
PROMISE = re.compile(r"# prints (.*)")


class DocsTest(unittest.TestCase):
    def test_each_example_prints_what_it_says(self):
        pages = "".join((ROOT / page).read_text(encoding="utf-8")
                        for page in ("README.md", "docs/library.md"))
        examples = re.findall(r"^```python\n(.*?)^```", pages, re.M | re.S)
        self.assertGreaterEqual(len(examples), 5)
        for example in examples:
            with self.subTest(example), tempfile.TemporaryDirectory() as folder:
                shutil.copytree(os.environ["UNHASH_EXAMPLE"], folder, dirs_exist_ok=True)
                Path(folder, "example.py").write_text(example, encoding="utf-8")
                done = subprocess.run([sys.executable, "-BWerror", "example.py"], cwd=folder,
                                      stdin=subprocess.DEVNULL, capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertTrue(PROMISE.search(example))
                for line in PROMISE.findall(example):
                    self.assertIn(line, done.stdout.splitlines())


if __name__ == "__main__":
    unittest.main()
