"""The server's own searches, and the history."""

import os
import random
import signal
from pathlib import Path

from media import write_wad
from served import ARCHIVE, ServedTest

SERIES = [f"qvx/zorblat_{number:02}.bin" for number in range(30)]
SHIPS = [f"ships/{ship}_hull.dds" for ship in ("red", "blue", "green", "grey", "xyzzyqwop")]
MEMBERS = dict.fromkeys(SERIES + SHIPS + ["never/8c1f77e0b2a94d3e.x"], b"\0")


class WorkTest(ServedTest):
    def test_a_verdict_is_followed_up_if_it_asks_to_be(self):
        self.serve(MEMBERS, SHIPS[:4])
        self.ask("accept", {"names": SERIES[:1]})
        self.assertIsNone(self.ask("work")["current"])
        self.ask("accept", {"names": SERIES[1:2], "follow_up": True})
        self.assertEqual(self.idle()["ended"]["found"], len(SERIES) - 2)
        self.assertEqual(self.match(SERIES[-1])["name"], SERIES[-1])

    def test_a_list_and_a_hint_are_followed_up(self):
        self.serve(MEMBERS)
        self.ask("learn", "\n".join(SHIPS[:4] + SERIES[:2]).encode())
        self.idle()
        self.assertEqual([self.match(name)["name"] for name in (SERIES[-1], SHIPS[-1])],
                         [SERIES[-1], None])
        self.ask("hint", {"words": ["xyzzyqwop"]})
        self.idle()
        self.assertEqual(self.match(SHIPS[-1])["name"], SHIPS[-1])
        self.fetch("hint", {"words": ["a\nb"]}, 400)

    def test_a_pause_frees_the_database_and_a_search_that_was_set_aside_goes_on(self):
        self.serve(MEMBERS, SHIPS[:4])
        self.ask("run", {"pattern": "?l{20}", "seconds": 3600})
        self.assertTrue(self.ask("work", {"action": "pause"})["paused"])
        self.unhash("learn", "g.db", "-", "--wait", lines=SERIES[:1])
        self.assertTrue(self.ask("run")["search"]["running"])
        self.ask("work", {"action": "resume"})
        self.until("progress", lambda progress: progress["running"])
        self.ask("run", {"pattern": "ships/xyzzyqwop_hull.dds", "now": True})
        work = self.until("work", lambda work: work["ended"])
        self.assertEqual((work["ended"]["found"], work["current"]["subject"]), (1, "?l{20}"))
        self.ask("work", {"action": "deeper", "seconds": 3600})
        self.assertIsNone(self.ask("work", {"action": "stop"})["current"])
        self.unhash("learn", "g.db", "-", lines=SERIES[1:2])

    def test_history_undoes_and_redoes_and_finds_the_last_patch(self):
        self.serve(MEMBERS, SHIPS)
        run = self.ask("reject", {"names": SHIPS[:1]})["run"]
        self.ask("undo", {"run": run})
        undo, verdict = self.ask("history", limit=2)["runs"]
        self.assertEqual((undo["subject"], verdict["undone_by"], verdict["judged"]),
                         (run, undo["id"], SHIPS[:1]))
        self.ask("redo", {})
        self.assertIsNone(self.match(SHIPS[0])["name"])
        self.assertIsNone(self.ask("patch")["patch"])
        write_wad(ARCHIVE, MEMBERS | {SHIPS[1]: b"longer"})
        for _ in range(2):
            self.unhash("import", "g.db", ARCHIVE)
        self.assertEqual([(change["kind"], change["label"])
                          for change in self.ask("patch")["patch"]["changes"]],
                         [("changed", SHIPS[1])])

    def launch_a_game_that_is_slow_to_read(self):
        chance = random.Random(1)
        write_wad(ARCHIVE, MEMBERS)
        for number in range(120):
            words = (f"k={chance.getrandbits(40):x}" for _ in range(1500))
            self.write(f"game/text/{number:03}.cfg", words)
        self.write("game/text/last.cfg", [SHIPS[-1]])
        self.launch("game", "--effort", "1", "--threads", "1")

    def test_a_deeper_search_reads_what_a_stopped_opening_did_not(self):
        self.launch_a_game_that_is_slow_to_read()
        self.ask("work", {"action": "stop"})
        self.ask("work", {"action": "deeper", "seconds": 3600})
        self.until("lookup", lambda page: page["results"][0]["name"], q=SHIPS[-1])

    def test_a_verdict_does_not_wait_for_a_harvest(self):
        self.launch_a_game_that_is_slow_to_read()
        self.ask("accept", {"names": SERIES[:1]})
        self.until("lookup", lambda page: page["results"][0]["name"], q=SHIPS[-1])
        [database] = self.home.glob("unhash/*.db")
        runs = dict(self.sql("SELECT name, run FROM names", database))
        self.assertLess(runs[SERIES[0]], runs[SHIPS[-1]])

    def test_the_search_of_a_dropped_game_is_paused_taken_up_again_and_stopped(self):
        write_wad(ARCHIVE, MEMBERS)
        self.launch("game", self.write("known.txt", SHIPS), "--effort", "9", "--threads", "1")
        self.ask("work", {"action": "pause"})
        self.until("progress", lambda progress: not progress["running"])
        self.ask("accept", {"names": SERIES[:2]})
        self.assertEqual(self.ask("work", {"action": "resume"})["current"]["kind"], "opening")
        self.until("lookup", lambda page: page["results"][0]["name"], q=SERIES[-1])
        self.ask("work", {"action": "stop"})
        [names] = self.home.glob("unhash/*.txt")
        self.assertIn(SERIES[-1], names.read_text())
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(), 0)

    def test_a_pause_while_a_list_is_read_keeps_the_page_and_loses_no_name(self):
        write_wad(ARCHIVE, MEMBERS)
        names = [f"other/{number}.dds" for number in range(200_000)] + SHIPS
        self.launch("game", self.write("known.txt", names), "--effort", "1", "--threads", "1")
        self.ask("work", {"action": "pause"})
        self.ask("accept", {"names": SERIES[:1]})
        self.ask("work", {"action": "resume"})
        self.until("lookup", lambda page: page["results"][0]["name"], q=SHIPS[-1])

    def test_a_dropped_archive_is_a_game_even_after_it_has_moved(self):
        write_wad(ARCHIVE, MEMBERS | {"list.cfg": "\n".join(SHIPS).encode()})
        self.write("game/private.txt", SERIES)
        self.unhash(ARCHIVE, "--no-page", "--effort", "1", env=self.env)
        os.rename("game", "moved")
        self.unhash("moved/data.wad.client", "--no-page", "--time", "0s", env=self.env)
        [names] = self.home.glob("unhash/*.txt")
        self.assertEqual(Path(names).read_text().split(), sorted(SHIPS))
        self.unhash("moved/private.txt", code=3, env=self.env)
        self.assertEqual(len(list(self.home.glob("unhash/*.db"))), 1)
