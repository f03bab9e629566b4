"""Which cards a run uses. driver.cc stands in for NVIDIA's driver and its cards."""

import os
import unittest
from pathlib import Path

from program import ProgramTest

STAND_IN = os.environ.get("UNHASH_STAND_IN", "")
NAMES = ["level_07.bsp", "level_42.bsp"]
PATTERN = "level_[0-9]{2}.bsp"


def machine(cards, **settings):
    return {"env": os.environ | settings | {
        "UNHASH_TEST_CARDS": cards, "LD_LIBRARY_PATH": STAND_IN}}


@unittest.skipUnless(STAND_IN and any(Path(STAND_IN).glob("*cuda*")), "built without CUDA")
class DevicesTest(ProgramTest):
    def test_devices_says_why_each_card_is_not_used(self):
        report = self.unhash("devices", **machine("old full good faulty"))
        for expected in (r"^Driver: CUDA 1\d\.\d\n",
                         r"GPU 0: Stand-in old, .*\n  not used: .*no kernels for .* 5\.0\n",
                         r"GPU 1: Stand-in full, .*\n  not used: .*out of memory\n",
                         r"GPU 2: Stand-in good, compute capability 8\.0, 1,024 MiB\n  passed",
                         r"GPU 3: Stand-in faulty, .*\n  not used: .*failed its self-test",
                         r"Searches run on: Stand-in good\n$"):
            self.assertRegex(report, expected)

    def test_devices_says_what_is_wrong_with_the_driver(self):
        self.assertRegex(self.unhash("devices", **machine("good", UNHASH_TEST_CUDA="11080")),
                         r"too old: it runs CUDA 11\.8, .*\nSearches run on: CPU")
        self.assertIn("no CUDA-capable device", self.unhash("devices", **machine(" ")))

    def test_an_unusable_card_is_left_out_with_a_warning(self):
        self.add_targets(NAMES)
        self.unhash("search", "g.db", PATTERN, **machine("old good"))
        self.assertRegex(self.errors, r"warning: GPU 0 \(Stand-in old.*\) is left out")
        self.assertIn(" on Stand-in good\n", self.errors)
        self.assertEqual(self.exported("--status", "recovered,candidate"), NAMES)

    def test_the_cpu_takes_over_only_if_no_card_works(self):
        self.add_targets(NAMES)
        self.unhash("search", "g.db", PATTERN, "--device", "cuda", code=6, **machine("old full"))
        self.unhash("search", "g.db", PATTERN, **machine("old full"))
        self.assertRegex(self.errors, r"No GPU \(.*no kernels.*\): searching on the CPU")
        self.assertEqual(self.exported("--status", "recovered,candidate"), NAMES)

    def test_a_card_that_is_asked_for_by_number_must_work(self):
        self.add_targets(NAMES)
        self.unhash("search", "g.db", PATTERN, "--gpus", "1,0", code=6, **machine("old good"))
        self.assertIn("GPU 0: this build has no kernels", self.errors)

    def test_cards_find_the_names_that_the_cpu_finds(self):
        self.make_example()
        found = {}
        for device in ("cpu", "cuda"):
            self.unhash("import", device, "game")
            self.unhash("learn", device, "known.txt")
            self.unhash("recover", device, "--effort", "1", "--device", device,
                        **machine("old good good"))
            found[device] = self.exported("--status", "recovered", database=device)
        self.assertGreater(len(found["cpu"]), 40)
        self.assertEqual(found["cuda"], found["cpu"])
