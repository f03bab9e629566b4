"""Installs the wheel with `pip install --user`, in a Python for Windows under Wine, and uses it."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import ROOT

PYTHON = Path(os.environ.get("UNHASH_WINE_PYTHON", ""))


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


@unittest.skipUnless(PYTHON.is_file(), "there is no Python for Windows, as micromamba is missing")
class WheelTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.base = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        [pip] = PYTHON.parent.glob("Lib/ensurepip/_bundled/pip-*.whl")
        [wheel] = ROOT.glob("build-windows/unhash-*.whl")
        cls.wine(PYTHON, windows_path(pip / "pip"), "install", "--user", "--no-index", "--isolated",
                 windows_path(wheel))

    @classmethod
    def wine(cls, *words):
        """Its environment leads Python to the installed module, and not to that of the checkout."""
        environment = os.environ | {
            "PYTHONUSERBASE": windows_path(cls.base),
            "PYTHONPATH": windows_path(ROOT / "tests/library"),
            "PYTHONDONTWRITEBYTECODE": "1",
            "WINEPATH": windows_path(PYTHON.parent / "Library/bin"),
            "UNHASH_PROGRAM": windows_path(cls.base / "Python310/Scripts/unhash.exe"),
            "UNHASH_EXAMPLE": windows_path(cls.base / "share/unhash/example")}
        done = subprocess.run(["wine", *words], cwd=cls.base, env=environment, input="", text=True,
                              errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert done.returncode == 0, done.stdout
        return done.stdout

    def test_the_demo_finds_its_game(self):
        report = self.wine("cmd", "/c", r"Python310\Scripts\unhash-demo.cmd", "--no-page")
        self.assertRegex(report, r"Wrote \d{3} names")

    def test_the_examples_of_the_docs_run(self):
        self.assertIn("\nOK", self.wine(PYTHON, "-m", "unittest", "docs_test"))

    def test_the_module_passes_its_tests(self):
        self.assertIn("\nOK", self.wine(PYTHON, "-m", "unittest", "module_test", "c_test"))
