"""The Python module, against zlib's CRC and against the program."""

import itertools
import json
import os
import random
import signal
import sqlite3
import subprocess
import threading
import warnings
from pathlib import Path

import unhash
from scratch_game import ENDLESS, PROGRAM, GameTest, crc

TRACKS = [f"music/track_{i:02d}.ogg" for i in range(40)]


class HashesTest(GameTest):
    def test_a_hash_is_the_number_that_the_program_prints(self):
        self.assertEqual(unhash.hash("ui/a.png", "crc32"), crc("ui/a.png"))
        self.assertEqual(unhash.hash(b"ui/a.png", "crc32"), crc("ui/a.png"))
        self.assertIn(unhash.__version__, self.program("--version"))
        for scheme in ("riot-wad", "cod", "hash40", "fox", "mpq", "sine-mora", "ba2", "sqpack"):
            digits = self.program("hash", "--scheme", scheme, "ui/icons/fire.dds")
            self.assertEqual(unhash.hash("ui/icons/fire.dds", scheme),
                             int(digits.replace(" ", ""), 16), scheme)

    def test_a_key_of_any_scheme_comes_back_as_it_went_in(self):
        schemes = [file.stem for file in (Path(__file__).parents[2] / "hash/schemes").iterdir()]
        self.assertGreater(len(schemes), 50)
        for scheme in schemes:
            with self.subTest(scheme), unhash.open(f"{scheme}.db") as game:
                one, other = (unhash.hash(name, scheme) for name in ("ui/fire.dds", "ui/ice.dds"))
                game.add_hashes([one, other], scheme=scheme)
                game.learn(["ui/fire.dds"])
                self.assertEqual([name.hash for name in game.names()], [one])
                self.assertEqual(game.unnamed(), [other])
                self.assertIn("fire", game.name(one).lower())
                self.assertEqual(game.guess(["ui/air.dds", "ui/ice.dds"]).matched, 1)

    def test_a_bad_hash_is_refused_and_nothing_is_added(self):
        for bad, error in ((2**32, unhash.InputError), (-1, unhash.InputError),
                           (2**128, unhash.InputError), ("ab12", TypeError), (1.0, TypeError)):
            with self.assertRaises(error):
                self.game.add_hashes([1, bad], scheme="crc32")
        self.assertRaises(TypeError, self.game.add_hashes, b"\1\2\3\4", scheme="crc32")
        self.assertEqual(self.game.unnamed(), [])

    def test_the_scheme_may_be_left_out_only_where_there_is_one(self):
        with self.assertRaisesRegex(unhash.UsageError, "no scheme yet"):
            self.game.add_hashes([1])
        self.game.add_hashes([1], scheme="crc32")
        self.assertEqual(self.game.add_hashes([1, 2]).targets, 2)
        [wide] = self.add_targets(["a.png"], "riot-wad")
        with self.assertRaisesRegex(unhash.UsageError, "several schemes"):
            self.game.add_hashes([3])
        self.game.learn(["a.png"])
        self.assertEqual(self.game.look_up([wide, 1]), ["a.png", None])
        self.assertIsNone(self.game.name(wide, scheme="crc32"))


class NamesTest(GameTest):
    def test_few_and_many_look_ups_agree_with_the_export(self):
        names = [f"maps/{i}/level.bsp" for i in range(1500)] + ["plumless", "buckeroo"]
        self.add_targets(names)
        with self.assertWarnsRegex(unhash.InputWarning, "the same hash as 'plumless'"):
            self.game.learn(names[:1000] + names[-2:])
        self.game.accept("buckeroo")
        self.game.reject(names[5])
        expected = {crc(name): name for name in self.program("export", "g.db").splitlines()}
        self.assertEqual((len(expected), expected[crc("plumless")]), (1000, "buckeroo"))
        hashes = [*map(crc, names), 0, 2**40, 2**100] * 2
        random.Random(1).shuffle(hashes)
        self.assertEqual(self.game.look_up(hashes), list(map(expected.get, hashes)))
        self.assertEqual(list(map(self.game.name, hashes)), list(map(expected.get, hashes)))
        self.assertEqual([name.name for name in self.game.names("rejected")], [names[5]])

    def test_a_name_need_not_be_utf8(self):
        names = ["caf\udce9.png", "игра\u2028.png", "$HEX[41]"]
        self.game.add_hashes(map(crc, names), scheme="crc32")
        self.assertEqual(self.game.learn(names).known, 3)
        self.assertEqual(self.game.look_up(map(crc, names)), names)
        self.assertCountEqual([name.name for name in self.game.names()], names)

    def test_lines_of_a_file_are_names_but_one_name_is_not_two(self):
        self.add_targets(["a", "b"])
        with self.assertRaisesRegex(unhash.InputError, "one line"):
            self.game.learn(["a\nb"])
        for give in (self.game.learn, self.game.guess):
            self.assertRaises(unhash.InputError, give, ["a\0"])
            self.assertRaises(TypeError, give, "ab")
        self.assertEqual(list(self.game.names()), [])
        self.assertEqual(self.game.learn(["\ufeffa\r\n", "\n", "b\n"]).known, 2)

    def test_a_verdict_is_all_or_nothing_and_can_be_undone(self):
        self.add_targets(TRACKS)
        with self.assertRaisesRegex(unhash.InputError, "'nonsense' hashes to no target"):
            self.game.accept(TRACKS[0], "nonsense")
        changes = self.game.accept(TRACKS[1], TRACKS[2])
        self.assertEqual((changes.known, changes.named, changes.targets), (2, 2, 40))
        self.assertEqual(self.game.name(crc(TRACKS[1])), TRACKS[1])
        self.program("undo", "g.db", str(changes.run))
        self.assertIsNone(self.game.name(crc(TRACKS[1])))

    def test_a_list_that_matches_nothing_warns(self):
        self.add_targets(TRACKS)
        with self.assertWarnsRegex(unhash.InputWarning, "mine.txt") as caught:
            self.game.learn(["a.png", "b.png"], source="mine.txt")
        self.assertEqual(caught.filename, __file__)

    def test_pythons_own_sqlite_may_read_between_calls(self):
        self.add_targets(TRACKS)
        for count, name in enumerate(TRACKS[:3], 1):
            self.game.accept(name)
            self.assertEqual(self.game.name(crc(name)), name)
            connection = sqlite3.connect("g.db")
            self.assertEqual(connection.execute("SELECT count(*) FROM names").fetchone(), (count,))
            connection.close()
        self.assertEqual(self.program("export", "g.db").split(), TRACKS[:3])


class SourcesTest(GameTest):
    def test_guesses_are_scored_as_the_program_scores_them(self):
        self.add_targets(TRACKS, "riot-wad")
        guesses = [f"music/track_{i:02d}.ogg" for i in range(150_000, 9, -1)]
        Path("guesses.txt").write_text("\n".join(guesses))
        Path("hashes.txt").write_text("".join(f"{h:#018x}\n" for h in self.game.unnamed()))
        self.program("import", "other.db", "hashes.txt", "--scheme", "riot-wad")
        self.program("learn", "other.db", "guesses.txt", "--guesses")
        changes = self.game.guess(iter(guesses), source="guesses.txt")
        self.assertEqual((changes.read, changes.matched, changes.recovered), (len(guesses), 30, 30))
        rows = self.program("export", "other.db", "--format", "jsonl").splitlines()
        self.assertEqual([(name.name, name.confidence) for name in self.game.names()],
                         [(row["name"], row["confidence"]) for row in map(json.loads, rows)])

    def test_a_guess_matches_just_what_a_given_name_does(self):
        for scheme in ("crc32", "cod", "cod-dvar", "fox-string", "mpq", "re-engine", "bhd5-32"):
            with self.subTest(scheme), unhash.open(f"{scheme}.db") as game:
                game.add_hashes([unhash.hash("ui/fire.dds", scheme)], scheme=scheme)
                for typed in ("UI\\Fire.dds", "ui/fire.dds", ' "ui/fire.dds"\r', "ui/fire..dds"):
                    guessed = game.guess(["ui/ice.dds", typed, "ui/air.dds"]).matched
                    with warnings.catch_warnings():
                        warnings.simplefilter("ignore", unhash.InputWarning)
                        self.assertEqual(guessed, game.learn([typed]).matched, typed)
                    self.assertTrue(guessed or typed[0] == "U")

    def test_a_source_that_raises_changes_nothing(self):
        def failing(items):
            yield from items
            raise ZeroDivisionError

        self.add_targets(TRACKS, "riot-wad")
        with self.assertRaises(ZeroDivisionError):
            self.game.guess(failing(TRACKS * 5000))
        with self.assertRaises(ZeroDivisionError):
            self.game.add_members(failing((key, b"music/track_01.ogg") for key in range(3000)))
        self.assertEqual(len(self.game.unnamed()), 40)
        self.assertEqual(self.game.guess(TRACKS).recovered, 40)

    def test_a_generator_runs_on_its_callers_thread_and_may_read_but_not_write(self):
        [key] = self.add_targets(["a.png"])
        self.game.learn(["a.png"])

        def guesses():
            self.assertIs(threading.current_thread(), threading.main_thread())
            yield self.game.name(key)
            with self.assertRaises(unhash.UsageError):
                self.game.reject("a.png")

        self.assertEqual(self.game.guess(guesses()).matched, 1)

    def test_members_name_each_other_though_the_reader_reuses_its_buffer(self):
        def members():
            buffer = bytearray()
            for name, following in zip(TRACKS, TRACKS[1:] + TRACKS[:1]):
                buffer[:] = b"\0\1" + following.encode() + b"\0"
                yield unhash.hash(name, "riot-wad"), buffer
            yield 7, b""

        changes = self.game.add_members(members(), scheme="riot-wad", source="music.pak")
        self.assertEqual((changes.named, changes.targets), (40, 41))
        self.program("undo", "g.db")
        self.assertEqual((list(self.game.names()), self.game.unnamed()), ([], []))

    def test_files_are_imported_from_paths_in_any_script(self):
        Path("列表.txt").write_text(f"{crc('a.png'):08x} a.png\n{crc('b.png'):08x}\n")
        with unhash.open("遊戲.db") as game:
            changes = game.import_files(Path("列表.txt"), scheme="crc32")
            self.assertEqual((changes.named, changes.targets), (1, 2))
            with self.assertRaisesRegex(unhash.InputError, "нет.txt"):
                game.import_files("нет.txt")
        self.assertEqual([file for file in os.listdir() if "遊戲" in file], ["遊戲.db"])


class SearchesTest(GameTest):
    def setUp(self):
        super().setUp()
        self.add_targets(["early", "a.png", *TRACKS], "riot-wad")

    def in_background(self, work):
        """Returns once `work(progress)` has told of its progress."""
        started = threading.Event()
        thread = threading.Thread(target=work, args=[lambda event: started.set()])
        thread.start()
        self.addCleanup(thread.join)
        self.assertTrue(started.wait(60))
        return thread

    def test_a_search_gives_its_names(self):
        outcome = self.game.search("music/<word>_<00-09>.ogg", words=["song\n", "track\n"])
        self.assertEqual((outcome.outcome, outcome.recovered), ("complete", TRACKS[:10]))
        self.assertEqual(self.game.search(ENDLESS, time=0.3).outcome, "out of time")

    def test_wrong_arguments_raise_typed_errors(self):
        Path("text.db").write_text("no database at all, but a text")
        for error, words, call in (
                (unhash.UsageError, "from 1 to 9", lambda: self.game.recover(effort=10)),
                (unhash.UsageError, "positive", lambda: self.game.recover(time=0)),
                (unhash.UsageError, "finite", lambda: self.game.recover(time=float("nan"))),
                (unhash.UsageError, "list of texts", lambda: self.game.recover(hints="dragon")),
                (unhash.UsageError, "unknown scheme", lambda: unhash.hash("a", "nonsense")),
                (unhash.UsageError, "<word>", lambda: self.game.search("a", words=["b"])),
                (unhash.UsageError, "auto, cpu, cuda", lambda: unhash.open("x.db", device="gpu")),
                (unhash.InputError, "pattern", lambda: self.game.search("[a-")),
                (unhash.StorageError, "no such", lambda: unhash.open("x.db", create=False)),
                (unhash.StorageError, "not an unhash", lambda: unhash.open("text.db"))):
            with self.subTest(words), self.assertRaisesRegex(error, words):
                call()
        self.assertFalse(Path("x.db").exists())
        self.game.close()
        for call in (self.game.unnamed, self.game.recover):
            with self.assertRaisesRegex(unhash.UsageError, "closed"):
                call()

    def test_ctrl_c_stops_a_search_and_keeps_its_run(self):
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, previous)
        ctrl_c = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
        with self.assertRaises(KeyboardInterrupt):
            self.game.search(ENDLESS, progress=lambda told: told.kind == "note" and ctrl_c.start())
        self.assertIn("interrupted", self.program("runs", "g.db"))
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
            self.game.guess(map(str, itertools.count()))
        self.assertEqual(self.game.accept("a.png").known, 1)

    def test_a_callback_may_give_a_verdict_and_cancel(self):
        def progress(event):
            if event.kind == "progress" and not verdicts:
                verdicts.append(self.game.accept("a.png"))
                self.game.cancel()

        verdicts = []
        self.assertEqual(self.game.search(ENDLESS, progress=progress).outcome, "interrupted")
        self.assertEqual(verdicts[0].known, 1)

    def test_a_callback_that_raises_ends_the_search(self):
        with self.assertRaises(ZeroDivisionError):
            self.game.search(ENDLESS, progress=lambda event: 1 / 0)
        self.assertEqual(self.game.search("a.png").outcome, "complete")

    def test_a_source_that_raises_leaves_the_search_of_another_thread_alone(self):
        thread = self.in_background(lambda progress: self.game.search(ENDLESS, progress=progress))
        self.assertRaises(ZeroDivisionError, self.game.guess, (str(1 / n) for n in (1, 0)))
        thread.join(0.5)
        self.assertTrue(thread.is_alive())
        self.game.cancel()
        thread.join()

    def test_closing_ends_the_search_of_another_thread(self):
        thread = self.in_background(lambda progress: self.game.search(ENDLESS, progress=progress))
        self.game.close()
        thread.join()
        self.assertIn("interrupted", self.program("runs", "g.db"))

    def test_another_process_keeps_writers_out_but_not_readers(self):
        with subprocess.Popen([PROGRAM, "search", "g.db", ENDLESS, "--device", "cpu"],
                              stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as other:
            try:
                other.stderr.readline()
                with self.assertRaisesRegex(unhash.BusyError, "unhash search"):
                    self.game.accept("a.png")
                patient = self.open("g.db", wait=True)
                self.assertIsNone(patient.name(1))
                threading.Timer(0.3, other.kill).start()
                self.assertEqual(patient.accept("a.png").known, 1)
            finally:
                other.kill()
