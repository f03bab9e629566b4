"""What is particular to Windows, tried on unhash.exe under Wine. scripts/test-windows runs it."""

import contextlib
import os
import pty
import re
import shutil
import signal
import socket
import struct
import subprocess
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

from program import PROGRAM, ROOT, ProgramTest, crc

EXE = Path(os.environ["UNHASH_WINE"])
LINUX_PROGRAM = os.environ["UNHASH_LINUX_PROGRAM"]
SHARE_READ, SHARE_WRITE, SHARE_DELETE = 1, 2, 4
ENDLESS = ["search", "g.db", "(early|[a-z]{14})", "--threads", "1"]


def files_under(folder):
    return {str(path.relative_to(folder)): path.read_text()
            for path in Path(folder).rglob("*") if path.is_file()}


def read_console(terminal, until=None):
    shown = b""
    with contextlib.suppress(OSError):  # How a terminal says that the other end has closed.
        while not (until and until in shown) and (piece := os.read(terminal, 4096)):
            shown += piece
    return shown


class WindowsTest(ProgramTest):
    def start(self, *words, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = self.enterContext(subprocess.Popen(words, text=True, **pipes | options))
        self.addCleanup(process.kill)
        return process

    def start_endless_search(self):
        self.add_targets(["early", "a.png"])
        search = self.start(PROGRAM, *ENDLESS)
        next(line for line in search.stderr if "hashes/s" in line)
        return search

    def hold(self, file, sharing):
        holder = self.start("wine", ROOT / "build-windows/hold.exe", file, str(sharing))
        self.assertEqual(holder.stdout.readline(), "open\n")

    def test_paths_need_not_be_ascii(self):
        database, output = "игра 遊戲/é.db", "игра 遊戲/🎮.txt"
        self.unhash("import", database, self.write("игра 遊戲/ü.txt", [crc("ö.png")]),
                    "--scheme", "crc32")
        self.unhash("accept", database, "ö.png")
        self.unhash("export", database, "-o", output)
        self.assertEqual(Path(output).read_text(), "ö.png\n")
        self.unhash("learn", database, "нет.txt", code=3)
        self.assertIn("нет.txt", self.errors)

    def test_the_standard_streams_carry_bytes(self):
        names = b"a\x1ab.png\nc.png\n"  # In text mode, 1A ends the input.
        hashes = subprocess.run([PROGRAM, "hash", "--scheme", "crc32", "-"], input=names,
                                capture_output=True).stdout
        self.assertEqual(hashes.count(b"\n"), 2)
        self.assertIn(crc("c.png")[2:].encode(), hashes)
        self.assertNotIn(b"\r", hashes)

    def test_wildcards_are_expanded_in_paths_but_not_in_queries(self):
        for file, name in (("a/1.txt", "x.txt"), ("b/2.txt", "y.txt"), ("b/3.csv", "z.txt")):
            self.write(f"lists/{file}", [f"{crc(name)} {name}"])
        self.write("decoy.txt", [])
        self.unhash("import", "g.db", r"lists\*\?.txt", "--scheme", "crc32")
        self.assertEqual(self.exported(), ["x.txt", "y.txt"])
        self.assertIn("y.txt", self.unhash("query", "g.db", "*.txt"))
        self.unhash("learn", "g.db", "*.none", code=3)
        self.assertIn("*.none", self.errors)

    def test_one_writer_at_a_time_until_it_is_killed(self):
        search = self.start_endless_search()
        self.unhash("accept", "G.DB", "a.png", code=5)
        self.assertIn("unhash search g.db", self.errors)
        self.exported()
        waiting = self.start(PROGRAM, "accept", "g.db", "a.png", "--wait")
        self.assertIn("Waiting for", waiting.stderr.readline())
        search.kill()
        self.assertEqual(waiting.wait(), 0)
        self.assertIn("a.png", self.exported())
        self.assertFalse(Path("g.db-lock").exists())

    def test_a_lock_that_a_power_cut_left_holds_nothing(self):
        self.add_targets(["a.png"])
        self.write("g.db-lock", ["process 1: unhash recover g.db"])
        self.unhash("accept", "g.db", "a.png", "--wait")
        self.assertNotIn("Waiting", self.errors)

    def test_ctrl_c_keeps_the_run(self):
        search = self.start_endless_search()
        search.send_signal(signal.SIGINT)
        self.assertEqual(search.wait(), 130)
        self.assertIn("interrupted", self.unhash("runs", "g.db"))

    def start_in_console(self, *words):
        """Wine gives a program on a terminal a console to itself, as a drop does on Windows."""
        process, terminal = pty.fork()
        if process == 0:
            os.execv(PROGRAM, [PROGRAM, *words])
        self.addCleanup(os.close, terminal)
        return process, terminal

    def test_progress_rewrites_one_line_of_a_console(self):
        self.add_targets(["a.png"])
        process, terminal = self.start_in_console(*ENDLESS, "--time", "4s")
        shown = read_console(terminal)
        self.assertEqual(os.waitpid(process, 0)[1], 0)
        self.assertGreater(max(line.count(b"%") for line in shown.split(b"\n")), 1, shown)

    def test_the_window_of_a_drop_stays_open_on_an_error(self):
        os.mkdir("empty")
        self.write("notes.txt", ["no archive"])
        for words in (["empty"], ["notes.txt"], ["open", "empty"]):
            process, terminal = self.start_in_console(*words)
            self.assertIn(b"Enter", read_console(terminal, until=b"Enter"), words)
            time.sleep(0.5)
            self.assertEqual(os.waitpid(process, os.WNOHANG)[0], 0)
            os.write(terminal, b"\r")
            read_console(terminal)
            self.assertIn(os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]), (2, 3))

    def test_the_window_of_the_nightly_task_closes_on_an_error(self):
        process, terminal = self.start_in_console("batch", "missing.toml")
        self.assertNotIn(b"Enter", read_console(terminal, until=b"Enter"))
        os.waitpid(process, 0)

    def test_a_run_keeps_the_pc_awake_and_the_nightly_task_wakes_it(self):
        self.add_targets(["a.png"])
        self.unhash("search", "g.db", "a.png", env=os.environ | {"WINEDEBUG": "warn+ntdll"})
        states = re.findall(r"NtSetThreadExecutionState \(0x(\w+)", self.errors)
        # ES_CONTINUOUS with ES_SYSTEM_REQUIRED, and at last with the 7 that Wine starts from.
        self.assertEqual((states[0], states[-1]), ("80000001", "80000007"))
        task = ElementTree.parse(EXE.parent / "unhash-nightly.xml")
        self.assertEqual(task.findtext("{*}Settings/{*}WakeToRun"), "true")

    def test_a_driver_that_lies_beside_the_program_is_not_loaded(self):
        stand_in = Path(os.environ["UNHASH_STAND_IN"])
        if not (stand_in / "nvcuda.dll").exists():
            self.skipTest("built without CUDA")
        for file in ("unhash.exe", "unhash.dll"):
            shutil.copy(EXE.parent / file, ".")
        # This one lacks the driver's functions, which the program would take for an old driver.
        shutil.copy(stand_in / "liboodle_stand_in.dll", "nvcuda.dll")
        report = self.unhash("devices", env=os.environ | {
            "UNHASH_WINE": "unhash.exe", "UNHASH_TEST_CARDS": "good"})
        self.assertIn("Searches run on: Stand-in good", report)

    def test_an_export_replaces_a_file_that_another_program_has_open(self):
        self.unhash("import", "g.db", "-", "--scheme", "crc32", lines=[f"{crc('a.png')} a.png"])
        for file, sharing in (("editor.txt", SHARE_READ | SHARE_WRITE),
                              ("viewer.txt", SHARE_READ | SHARE_WRITE | SHARE_DELETE)):
            self.hold(self.write(file, ["an older and longer list"]), sharing)
            self.unhash("export", "g.db", "-o", file)
            self.assertEqual(Path(file).read_text(), "a.png\n")
        self.hold(self.write("sheet.csv", ["old"]), SHARE_READ)
        self.unhash("export", "g.db", "-o", "sheet.csv", code=4)
        self.assertIn("another program has it open", self.errors)
        self.assertEqual(Path("sheet.csv").read_text(), "old\n")
        self.assertEqual(list(Path().glob("*.tmp")), [])

    def test_no_output_replaces_an_archive_under_another_case(self):
        self.make_example()
        self.unhash("import", "g.db", "game")
        self.unhash("export", "g.db", "-o", r"GAME\DATA.BIN", code=2)

    def test_two_servers_cannot_have_one_port(self):
        self.add_targets(["a.png"])
        url = self.start(PROGRAM, "serve", "g.db", "--port", "0").stdout.readline()
        port = re.search(r":(\d+)/", url)[1]
        socket.create_connection(("127.0.0.1", port)).close()
        self.unhash("serve", "g.db", "--port", port, code=2, timeout=60)

    def extract(self, names, *words, start=4096):
        """From a Riot WAD 1.0 whose members, from `start` on, hold their own names."""
        hashes = self.unhash("hash", "--scheme", "riot-wad", "-", lines=names).split()
        table, data = b"", b""
        for name, digits in zip(names, hashes, strict=True):
            size = len(name.encode())
            table += struct.pack("<QIIII", int(digits, 16), start + len(data), size, size, 0)
            data += name.encode()
        with open("a.wad", "wb") as wad:
            wad.write(b"RW\1\0" + struct.pack("<HHI", 12, 24, len(names)) + table)
            wad.seek(start)
            wad.write(data)
        self.unhash("import", "g.db", "a.wad")
        self.unhash("learn", "g.db", "-", lines=names)
        self.unhash("extract", "g.db", "a.wad", "out", *words)
        return files_under("out")

    def test_extract_gives_no_file_a_name_that_windows_would_misread(self):
        unsafe = ["con", "ui/nul.txt", "aux/a.txt", "com1.tar.gz", "lpt².x", "conout$", "dot.",
                  "dot./a", "space /a", *(f"a{c}b" for c in '<>:"|?*')]
        safe = ["console.txt", "com10", "null/a.txt"]
        files = self.extract(unsafe + safe)
        self.assertCountEqual(files.values(), unsafe + safe)
        self.assertCountEqual([path for path in files if not path.startswith("_unknown/")], safe)

    def test_extract_writes_paths_of_over_260_characters(self):
        name = "/".join(letter * 100 for letter in "abcd") + ".txt"
        self.assertEqual(self.extract([name]), {name: name})

    def test_an_archive_may_be_over_4_gib(self):
        self.assertEqual(self.extract(["far.txt"], start=2**32 - 1), {"far.txt": "far.txt"})

    def test_extract_keeps_apart_names_that_differ_only_in_case(self):
        # The scheme folds only ASCII, so to it these are two names.
        self.assertCountEqual(self.extract(["é.txt", "É.txt"], "--overwrite").values(),
                              ["é.txt", "É.txt"])

    def test_extract_goes_through_no_reparse_point(self):
        os.mkdir("elsewhere")
        os.mkdir("out")
        os.symlink("../elsewhere", "out/ui")
        self.extract(["ui/a.txt"], "--overwrite")
        self.assertIn("is a link", self.errors)
        self.assertEqual(files_under("elsewhere"), {})

    def enter_plain_folder(self):
        """Wine's cmd misreads the % in the name of the usual one."""
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))

    def run_demo(self, script):
        report = subprocess.run(["wine", "cmd", "/c", script, "--no-page"],
                                capture_output=True, text=True, check=True).stdout
        self.assertRegex(report, r"Database: C:\\users\\.*\\AppData\\Local\\unhash\\game-\w+\.db")
        self.assertGreater(int(re.search(r"Wrote (\d+) names", report)[1]), 150)

    def test_the_zip_runs_the_demo_and_keeps_its_database_with_the_users_data(self):
        self.enter_plain_folder()
        shutil.copytree(EXE.parent, "my games")
        self.run_demo(r"my games\unhash-demo.cmd")
        self.assertEqual(os.listdir("my games/example/game"), ["data.bin"])

    def test_the_wheel_runs_the_demo(self):
        self.enter_plain_folder()
        [wheel] = ROOT.glob("build-windows/unhash-*.whl")
        subprocess.run(["/usr/bin/python3", "-m", "pip", "install", "--quiet", "--no-index",
                        "--no-deps", "--platform=win_amd64", "--target=python", wheel], check=True)
        self.run_demo(r"python\bin\unhash-demo.cmd")

    def test_the_c_example_builds_against_the_zip(self):
        self.enter_plain_folder()
        subprocess.run(["cmake", "-S", EXE.parent / "example/library", "-B", "b", "-G", "Ninja",
                        "--toolchain", ROOT / "cmake/windows/toolchain.cmake",
                        f"-Dunhash_DIR={EXE.parent}/lib/cmake/unhash"], check=True)
        subprocess.run(["cmake", "--build", "b"], check=True)
        shutil.copy(EXE.with_suffix(".dll"), "b")
        self.assertEqual(subprocess.check_output(["wine", "b/name-tracks.exe", "g.db"], text=True),
                         "music/track_07.ogg\n")

    def test_both_systems_find_the_same_names_in_a_database_that_moves(self):
        self.make_example()
        linux, windows = {"executable": LINUX_PROGRAM}, {}
        exports = []
        for database, one, other in (("a.db", linux, windows), ("b.db", windows, linux)):
            self.unhash("import", database, "game", **one)
            self.unhash("learn", database, "known.txt", **one)
            self.unhash("recover", database, "--effort", "2", "--seed", "7", **other)
            self.unhash("extract", database, "game/data.bin", f"{database}.files", **other)
            rows = self.sql("SELECT name, status, confidence FROM names ORDER BY 1, 2", database)
            exports.append((rows, self.unhash("export", database, **one),
                            files_under(f"{database}.files")))
        self.assertGreater(sum(row[1] == "recovered" for row in exports[0][0]), 40)
        self.assertEqual(exports[0], exports[1])

    def test_the_dll_needs_only_what_windows_has_and_aligns_no_vector_on_its_stack(self):
        def objdump(option):
            return subprocess.check_output(
                ["x86_64-w64-mingw32-objdump", option, EXE.with_suffix(".dll")], text=True)

        libraries = set(re.findall(r"DLL Name: (\w+)", objdump("-p").lower(), re.I))
        self.assertIn("kernel32", libraries)
        self.assertLessEqual(libraries, {"advapi32", "bcrypt", "crypt32", "kernel32", "msvcrt",
                                         "mswsock", "shell32", "user32", "ws2_32"})
        # g++ does not align Windows stacks for these (GCC bug 54412), and Wine can hide the crash.
        moves = re.findall(r"\t(vmov\w+) +(?=.*%ymm).*\(%r[sb]p\)", objdump("-d"))
        self.assertIn("vmovdqu", moves)
        self.assertEqual({"vmovdqa", "vmovaps", "vmovapd"} & set(moves), set())
