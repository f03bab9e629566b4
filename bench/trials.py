"""The corpus trials, which bench/precision, bench/ablate and bench/fit share.

A trial takes one list of DATA/corpus and one scheme. It hides a random share of the names, or whole
directories or shapes, or all of them for a cold start, and adds targets that have no name. The
lists come in two halves: weights are fitted on one, and figures reported from the other.
"""

import argparse
import csv
import hashlib
import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEIGHTS = ROOT / "scoring/weights.tsv"
# Polynomials with 31 and with 37, CRC-32, FNV-1 and joaat.
SCHEMES = ["js5", "bhd5-32", "crc32", "wwise", "joaat"]
LISTS_IN_HALF = 16
FEWEST_NAMES = 3000
NOISE_SHARE = 0.2
Weights = dict[str, float]


@dataclass
class Trial:
    game: str
    scheme: str
    hiding: str
    known: list[str]
    hidden: list[str]
    database: Path  # With the targets and the known names. Each run works on a copy.


@dataclass
class Guess:
    right: bool
    recovered: bool
    confidence: float
    reason: str


@dataclass
class Outcome:
    game: str
    scheme: str
    hiding: str
    hidden: int
    right: int
    wrong: int
    estimate: float  # Of the wrong names, by the program.
    guesses: list[Guess]

    def is_cold(self) -> bool:
        return self.hiding == "everything"


def read_weights(file: Path = WEIGHTS) -> Weights:
    rows = [line.split("\t") for line in file.read_text().splitlines() if "\t" in line]
    return {name: float(weight) for name, weight in rows}


def fold(name: str) -> str:
    return name.lower().replace("\\", "/").lstrip("/")


def trial_games(corpus: Path) -> dict[str, str]:
    """The largest list of each family that has trials, in an order that no one chose."""
    with (corpus / "SOURCES.tsv").open() as table:
        rows = sorted(csv.DictReader(table, delimiter="\t"), key=lambda row: int(row["names"]))
    games = {row["family"]: row["game"] for row in rows if int(row["names"]) >= FEWEST_NAMES}
    families = sorted(games, key=lambda family: hashlib.sha256(family.encode()).digest())
    return {family: games[family] for family in families[:2 * LISTS_IN_HALF]}


def chosen_lists(corpus: Path, half: str, count: int) -> dict[str, list[str]]:
    wanted = list(trial_games(corpus).values())[half == "report"::2][:count]
    lists = {}
    with tarfile.open(corpus / "names.tar.xz") as archive:
        for member in archive:
            if Path(member.name).stem in wanted and (file := archive.extractfile(member)):
                lines = file.read().decode(errors="replace").splitlines()
                names = {fold(line).strip() for line in lines if line.isascii()}
                lists[Path(member.name).stem] = sorted(filter(str.isprintable, names - {""}))
    return dict(sorted(lists.items()))


def count_prior(corpus: Path, file: Path) -> None:
    """Writes a prior that knows no family of either half, as the shipped one knows no new game."""
    words: list[str | Path] = [ROOT / "scripts/make-prior", corpus, "--output", file]
    subprocess.run([*words, "--without", *trial_games(corpus)], check=True)


def split(
    names: list[str], most: int, hiding: str, chance: random.Random
) -> tuple[list[str], list[str]]:
    """Returns the known names and the hidden ones."""
    # A long list gives runs of neighbours, which keeps its families whole.
    runs = [names[start:start + 1000] for start in range(0, len(names), 1000)]
    groups = defaultdict(list)
    for run in chance.sample(runs, min(len(runs), most // 1000)):
        for name in run:
            shape = re.sub("[0-9]+", "#", name)
            directory = name.rpartition("/")[0] or shape
            groups[{"shapes": shape, "directories": directory}.get(hiding, name)].append(name)
    share = 1 if hiding == "everything" else chance.uniform(0.3, 0.8)
    parts: tuple[list[str], list[str]] = ([], [])
    for group in groups.values():
        parts[chance.random() < share].extend(group)
    return parts


def unhash(
    options: argparse.Namespace, *words: str | Path, lines: list[str] | None = None,
    weights: Path | None = None,
) -> str:
    files = {"UNHASH_PRIOR": options.prior, "UNHASH_WEIGHTS": weights}
    result = subprocess.run(
        [options.program, *words], input="\n".join(lines or []), capture_output=True, text=True,
        errors="replace", check=False,
        env=os.environ | {variable: str(file) for variable, file in files.items() if file},
    )
    if result.returncode != 0:
        raise RuntimeError(f"unhash {' '.join(map(str, words))} failed: {result.stderr}")
    return result.stdout


def prepare(
    options: argparse.Namespace, folder: Path, game: str, names: list[str], scheme: str, cold: bool
) -> Trial:
    chance = random.Random(f"{game} {scheme} {options.seed}")
    hiding = "everything" if cold else chance.choice(["random", "random", "shapes", "directories"])
    known, hidden = split(names, options.names, hiding, chance)
    database = folder / f"{game}.{scheme}.{hiding}.db"
    targets = unhash(options, "hash", "--scheme", scheme, "-", lines=known + hidden).split()
    # What a key holds before its last 32 bits, such as a length, is taken from a real one.
    targets += [
        f"{target[:-8]}{chance.getrandbits(32):08x}"
        for target in targets[:int(NOISE_SHARE * len(hidden))]
    ]
    words = ["--scheme", scheme, "--base", "hex"]
    unhash(options, "import", database, "-", *words, lines=sorted(targets))
    if known:
        unhash(options, "learn", database, "-", lines=known)
    return Trial(game, scheme, hiding, known, hidden, database)


def recover(options: argparse.Namespace, trial: Trial, weights: Weights | None) -> Outcome:
    truth = set(trial.known + trial.hidden)
    with tempfile.TemporaryDirectory() as scratch:
        database = shutil.copy(trial.database, scratch)
        file = Path(scratch) / "weights.tsv"
        file.write_text("".join(f"{name}\t{value}\n" for name, value in (weights or {}).items()))
        words = ["recover", database, "--device", "cpu", "--threads", "1", *options.recover]
        output = unhash(options, *words, weights=file if weights else None)
        with closing(sqlite3.connect(database)) as connection:
            connection.text_factory = lambda text: text.decode(errors="replace")
            rows = connection.execute(
                "SELECT name, status, confidence, reason FROM target_names WHERE status <> 'known'"
            )
            guesses = [
                Guess(fold(name) in truth, status == "recovered", confidence, reason or "")
                for name, status, confidence, reason in rows
            ]
    accepted = [guess.right for guess in guesses if guess.recovered]
    estimate = re.search(r"Estimated false names: ([0-9.]+)", output)
    return Outcome(
        trial.game, trial.scheme, trial.hiding, len(trial.hidden), sum(accepted),
        len(accepted) - sum(accepted), float(estimate[1]) if estimate else 0, guesses,
    )


@dataclass
class Trials:
    options: argparse.Namespace
    pool: ProcessPoolExecutor
    trials: list[Trial]

    def run(self, weights: Weights | None = None) -> Iterator[Outcome]:
        """Starts every trial at once, with these weights or else the program's own."""
        return self.pool.map(recover, repeat(self.options), self.trials, repeat(weights))


def option_parser(description: str | None, half: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--program", type=Path, default=ROOT / "build/unhash")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--half", choices=["fit", "report"], default=half)
    parser.add_argument("--lists", type=int, default=LISTS_IN_HALF, help="how many of that half")
    parser.add_argument("--names", type=int, default=8000, help="how many of a list, at most")
    parser.add_argument("--schemes", type=lambda text: text.split(","), default=SCHEMES)
    parser.add_argument(
        "--each", type=int, default=len(SCHEMES), help="how many schemes a list takes, in turn"
    )
    parser.add_argument("--cold", type=int, default=2, help="how many cold starts a list takes")
    parser.add_argument("--seed", type=int, default=0, help="for what is hidden")
    parser.add_argument("--jobs", type=int, default=2, help="trials to run at once")
    parser.add_argument(
        "--prior", type=lambda text: None if text == "shipped" else Path(text),
        default=ROOT / "build/held-out-prior.txt",
        help="a prior without the trials' families, which is counted if missing; or 'shipped'",
    )
    parser.add_argument("recover", nargs="*", help="options for unhash recover")
    return parser


@contextmanager
def prepared_trials(options: argparse.Namespace) -> Iterator[Trials]:
    corpus = options.data / "corpus"
    if not corpus.is_dir():
        print(f"Skipped: no lists of real names at {options.data}")
        sys.exit(77)
    if options.prior and not options.prior.exists():
        count_prior(corpus, options.prior)
    schemes = options.schemes
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(options.jobs) as pool:
        lists = chosen_lists(corpus, options.half, options.lists)
        futures = [
            pool.submit(
                prepare, options, Path(folder), game, names,
                schemes[(place * count + turn) % len(schemes)], cold,
            )
            for cold, count in ((False, options.each), (True, options.cold))
            for place, (game, names) in enumerate(lists.items())
            for turn in range(min(count, len(schemes)))
        ]
        try:
            yield Trials(options, pool, [future.result() for future in futures])
        finally:
            pool.shutdown(cancel_futures=True)
