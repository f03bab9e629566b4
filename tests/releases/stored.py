"""Stores a game with a release of unhash, and records what that release says of it.

    python3 stored.py PROGRAM FOLDER

FOLDER gets a database with a history and rows in every table, a job with one of its two shards
merged, the answers, and the names as they are after each undo.
Run it with the last commit of a release, whenever a stored format gets a new version.
"""

import contextlib
import gzip
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

OWN_SCHEME = 'name = "harbour"\nalgorithm = "crc"\nbits = 32\ncase = "lower"\n'
SOUNDS = [f"sfx_{bird}_{call}" for bird in ("gull", "tern", "crow", "wren", "swan")
          for call in ("cry", "flap", "land", "peck")]
COLLIDING = ["plumless", "buckeroo"]
# The job's pattern holds these, in its first shard and in its second, under both schemes.
JOB_PATTERN = "shaders/cache/water_[0-9a-f]{2}41fb(.psc|)"
IN_SHARD_1, IN_SHARD_2 = "shaders/cache/water_1141fb", "shaders/cache/water_fe41fb"
JOB_FINDS = {IN_SHARD_1, IN_SHARD_2, "shaders/cache/water_7e41fb.psc"}
# The search that is stopped finds this at once, and would take days to finish.
LONG_PATTERN, EARLY_FIND = "sfx_(duck_cry|[a-z]{12})", "sfx_duck_cry"
REJECTED = "sfx_swan_peck"
TWICE_GIVEN = SOUNDS[0]
# Imported after the first recovery.
LATE = ["sfx_gull_idle", "sfx_tern_idle", "sfx_crab_cry", "sfx_eel_cry", "sfx_crow_land_01"]


def run(program, *words, text=""):
    return subprocess.run([program, *words], input=text, text=True, check=True,
                          capture_output=True).stdout


@contextlib.contextmanager
def served(program, database):
    with subprocess.Popen([program, "serve", database, "--port", "0"], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            # Without the token, the API leaves out folders.
            root, token = server.stdout.readline().strip().split("#token=")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            direct.addheaders = [("Authorization", f"Bearer {token}")]
            yield lambda path: json.load(direct.open(f"{root}api/v1/{path}"))
        finally:
            server.terminate()


def answers(program, database):
    said = {}
    for status in ("known,recovered", "candidate", "rejected"):
        for form in ("names", "cdtb", "cod", "wwnames", "listfile", "csv", "jsonl"):
            text = run(program, "export", database, "--status", status, "--format", form)
            lines = text.splitlines()
            said[f"export {status} {form}"] = (
                [json.loads(line) for line in lines] if form == "jsonl" else lines)
    said["export unknown"] = run(program, "export", database, "--unknown").splitlines()
    said["export since"] = run(program, "export", database, "--since", "1").splitlines()
    for words in (["*"], ["--status", "unnamed"], ["--entries"]):
        said[f"query {words}"] = json.loads(run(program, "query", database, "--json", *words))
    said["names view"] = names_view(database)
    with served(program, database) as get:
        for path in ("search?limit=1000", "review", "coverage", f"lookup?q={EARLY_FIND}",
                     f"lookup?q={COLLIDING[0]}", "target?id=1"):
            said[path] = get(path)
    return said


def names_view(database):
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        rows = connection.execute("SELECT * FROM names ORDER BY target, name")
        return [dict(row) for row in rows]


def add_history(program):
    """Two sources of one name and of one archive, an undone run, an accept and a merge."""
    Path("again.txt").write_text(f"{TWICE_GIVEN}\n{SOUNDS[14]}\n")
    Path("mistake.txt").write_text(f"{SOUNDS[15]}\nanother/game.dds\n")
    run(program, "learn", "game.db", "again.txt")
    run(program, "learn", "game.db", "mistake.txt")
    run(program, "undo", "game.db")
    run(program, "accept", "game.db", COLLIDING[1], SOUNDS[16])
    run(program, "import", "friend.db", "game")
    run(program, "import", "friend.db", "-", "--scheme", "own.toml", "--base", "hex",
        text=run(program, "hash", "--scheme", "own.toml", SOUNDS[17], "friends_own"))
    run(program, "accept", "friend.db", "friends_own")
    run(program, "reject", "friend.db", SOUNDS[17])
    run(program, "merge", "game.db", "friend.db")
    # Under so narrow a hash, a search leaves candidates, and its control believes some decoys.
    Path("narrow.toml").write_text('name = "narrow"\nalgorithm = "joaat"\nbits = 16\n')
    noise = "".join(f"0x{n * 331:04x}\n" for n in range(1, 40))
    run(program, "import", "game.db", "-", "--scheme", "narrow.toml", text=noise)
    run(program, "search", "game.db", "sfx_(gull|tern|crow|wren|swan)_[a-z]{3}",
        "--scheme", "narrow")


def store(program):
    def add_targets(names):
        hashes = run(program, "hash", "--scheme", "own.toml", *names)
        run(program, "import", "game.db", "-", "--scheme", "own.toml", "--base", "hex", text=hashes)

    def unhash(command, *words, **options):
        return run(program, command, "game.db", *words, **options)

    run("bash", Path(__file__).resolve().parents[2] / "example/make-game", ".")
    Path("own.toml").write_text(OWN_SCHEME)
    unhash("import", "game")
    add_targets(SOUNDS + COLLIDING + [IN_SHARD_1, IN_SHARD_2, "zq/unguessable/x7k2m9"])
    unhash("learn", "known.txt")
    unhash("learn", "-", text="\n".join(SOUNDS[:13] + COLLIDING + ["old/patch/only.dds"]))
    unhash("learn", "-", "--words", text="pelican harpoon")
    unhash("recover", "--effort", "1")
    unhash("reject", REJECTED)
    add_history(program)
    add_targets([EARLY_FIND])
    unhash("plan", JOB_PATTERN, "-o", "half.job")
    run(program, "work", "half.job", "--shard", "1/2", "-o", "half.result")
    unhash("merge", "half.result")
    unhash("search", LONG_PATTERN, "--scheme", "harbour", "--method", "forward", "--time", "0.3s")
    add_targets(LATE)
    # A round stays open, with what it has accepted, when only one shard of it is merged.
    unhash("plan", "--effort", "1", "-o", "round.job")
    run(program, "work", "round.job", "--shard", "1/2", "-o", "round.result")
    unhash("merge", "round.result")
    # The fixture must not name a folder of the machine that made it.
    with contextlib.closing(sqlite3.connect("game.db", isolation_level=None)) as connection:
        connection.executescript("UPDATE archives SET path = '/game/data.bin'; VACUUM")


def views_while_undoing(program, database):
    """The names after each undo, until no run is left."""
    while subprocess.run([program, "undo", database], capture_output=True).returncode == 0:
        yield names_view(database)


def write_json(file, value):
    file.write_bytes(gzip.compress(json.dumps(value, indent=1).encode(), mtime=0))


if __name__ == "__main__":
    release, folder = (Path(word).resolve() for word in sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        store(release)
        (folder / "game.db.gz").write_bytes(gzip.compress(Path("game.db").read_bytes(), mtime=0))
        shutil.copy("half.job", folder)
        write_json(folder / "answers.json.gz", answers(release, "game.db"))
        write_json(folder / "undone.json.gz", list(views_while_undoing(release, "game.db")))
