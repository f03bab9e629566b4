"""What only a real card can show. It is skipped on a machine that has none."""

import itertools
import random
import unittest

from program import ProgramTest

WORDS = ("stone wood iron gold moss snow sand lava cave tower bridge gate wall roof door well "
         "wolf bear crow hawk boar deer frog moth").split()


class RealCardTest(ProgramTest):
    def setUp(self):
        super().setUp()
        if "Searches run on: CPU" in self.unhash("devices"):
            raise unittest.SkipTest("no GPU")

    def test_an_effort_gives_the_names_that_it_gives_on_the_cpu(self):
        draw = random.Random(1)
        names = [f"data/{kind}/{place}/{first}_{second}_{draw.randrange(30):02}.{ending}"
                 for (kind, ending), place, first, second in itertools.product(
                     (("textures", "dds"), ("sounds", "ogg")), WORDS[:5], WORDS, WORDS)
                 if draw.random() < 0.2]
        self.write("known.txt", draw.sample(names, len(names) // 2))
        for scheme in ("riot-wad", "cod", "joaat", "glacier", "iostore"):
            with self.subTest(scheme):
                self.write("keys.txt", [line.split()[0] for line in self.unhash(
                    "hash", "--scheme", scheme, *names).splitlines()])
                found = {}
                for device in ("cpu", "cuda"):
                    database = f"{scheme}-{device}.db"
                    self.unhash("import", database, "keys.txt", "--scheme", scheme)
                    self.unhash("learn", database, "known.txt")
                    self.unhash("recover", database, "--effort", "2", "--device", device)
                    found[device] = self.exported("--status", "recovered", database=database)
                self.assertGreater(len(found["cpu"]), len(names) // 4)
                self.assertEqual(found["cuda"], found["cpu"])
