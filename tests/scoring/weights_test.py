"""The table of weights, through the real program, and the regression that fits it."""

import importlib.machinery
import os
import random
import subprocess
import sys
import tempfile
import types
import unittest
from pathlib import Path

BENCH = Path(__file__).parents[2] / "bench"
KNOWN = [f"sfx_{beast}_{move}" for beast in ("wolf", "bear", "crow") for move in ("idle", "walk")]
HIDDEN = ["sfx_wolf_jump", "sfx_bear_jump"]


def recover_with(weights):
    """Returns the run of `recover`, and the explanations of what it found."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "weights").write_bytes(weights)

        def unhash(*words, lines=()):
            return subprocess.run(
                [os.environ["UNHASH_PROGRAM"], *words], input="\n".join(lines), text=True,
                capture_output=True, cwd=folder, env=os.environ | {"UNHASH_WEIGHTS": "weights"})

        hashes = unhash("hash", "--scheme", "wwise", "-", lines=KNOWN + HIDDEN).stdout.split()
        unhash("import", "g.db", "-", "--scheme", "wwise", "--base", "hex", lines=hashes)
        unhash("learn", "g.db", "-", lines=KNOWN)
        run = unhash("recover", "g.db", "--effort", "1", "--device", "cpu")
        return run, unhash("query", "g.db", "sfx_*_jump", "--explain").stdout


class WeightsTest(unittest.TestCase):
    def test_a_weight_multiplies_its_term_and_0_switches_it_off(self):
        explained = recover_with(b"")[1]
        self.assertIn("Hash: +31.0", explained)
        self.assertIn("Its siblings", explained)
        explained = recover_with(b"Hash\t2\r\nIts siblings\t0\r\n")[1]
        self.assertIn("Hash: +62.0", explained)
        self.assertNotIn("Its siblings", explained)

    def test_a_damaged_table_is_refused(self):
        for table in (b"Hash 1\n", b"Hash\tnan\n", b"Hash\t1x\n", b"0.5\n"):
            run = recover_with(table)[0]
            self.assertNotEqual(run.returncode, 0)
            self.assertIn("is not a name, a tab and a number", run.stderr)

    def test_fitting_finds_the_weights_that_made_the_data(self):
        sys.path.insert(0, str(BENCH))
        fit = sys.modules["fit"] = types.ModuleType("fit")
        importlib.machinery.SourceFileLoader("fit", str(BENCH / "fit")).exec_module(fit)
        chance = random.Random(1)
        truth = [0.6 + 0.25 * i for i in range(len(fit.FITTED))]
        examples = []
        for _ in range(5000):
            terms = [chance.uniform(-3, 3) for _ in truth]
            odds = 1 + sum(weight * term for weight, term in zip(truth, terms))
            examples.append(fit.Example(terms, 1, chance.random() < 1 / (1 + 2**-odds)))
        for fitted, weight in zip(fit.fit(examples), truth):
            self.assertAlmostEqual(fitted, weight, delta=0.12)
