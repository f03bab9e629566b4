"""Random sequences of commands, held against a model of what each of them said.

UNHASH_SEQUENCES=FIRST:END chooses other seeds.
"""

import contextlib
import os
import random
import re
import shutil
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

from program import ProgramTest

# Under js5, "an" and "c0" hash alike, so most of these have a twin.
NAMES = [f"{start}bird_{n}" for start in ("an", "c0") for n in range(4)] + ["door_1", "door_2"]
PATTERNS = ["(an|c0)bird_[01]", "anbird_?d", "c0bird_[23]", "door_?d"]
SCORES = ("recovered", "candidate", "dropped")


def js5(name):
    value = 0
    for byte in name.lower().encode():
        value = (value * 31 + byte) % 2**32
    return f"{value:08x}"


@dataclass(eq=False)
class Run:
    source: str = ""
    keys: set = field(default_factory=set)
    names: set = field(default_factory=set)
    stands: bool = True
    reversible: bool = True


@dataclass
class Verdict:
    name: str
    status: str
    runs: list


def derive(rows):
    """The targets and statuses that follow from the stored facts, by docs/database.md."""
    runs_on = {run for (run,) in rows("SELECT id FROM runs WHERE undone_by IS NULL")}
    origins = {origin for origin, run in rows("SELECT id, run FROM origins") if run in runs_on}
    citations = rows("SELECT origin, kind, first, last FROM citations")

    def cited(table):
        return {n for origin, kind, first, last in citations if kind == table and origin in origins
                for n in range(first, last + 1)}

    origins |= cited("origins")
    targets, given, claims = cited("keys"), cited("name_facts"), {}
    for fact, target, name, claim, origin, scored_by in rows(
            "SELECT id, target, lower(name), claim, origin, scored_by FROM name_facts ORDER BY id"):
        stands = (origin in origins and scored_by in runs_on if claim in SCORES
                  else fact in given)
        if stands and target in targets:
            claims.setdefault((target, name), []).append((fact, claim))
    statuses, recovered = {}, {}
    for (target, name), said in claims.items():
        verdicts = [claim for _, claim in said if claim in ("accepted", "rejected")]
        if verdicts[-1:] == ["rejected"]:
            statuses[target, name] = "rejected"
        elif verdicts or any(claim == "given" for _, claim in said):
            statuses[target, name] = "known"
        elif said[-1][1] != "dropped":
            statuses[target, name] = "candidate"
            if said[-1][1] == "recovered":
                recovered[target] = max(recovered.get(target, ()), (said[-1][0], name))
    for target, (_, name) in recovered.items():
        if not any(key[0] == target and status == "known" for key, status in statuses.items()):
            statuses[target, name] = "recovered"
    return targets, sorted((*key, status) for key, status in statuses.items())


class Game:
    """Gives commands to one database, and keeps the model of it."""

    def __init__(self, test, database, seed, friends):
        self.test, self.database, self.friends = test, database, friends
        self.draw = random.Random(seed)
        self.log, self.runs, self.verdicts = [], {}, []
        # The views that undoing, and redoing, must bring back if they go straight back.
        self.behind, self.ahead = [], []
        self.view = []
        self.add_list()

    def rows(self, statement):
        with contextlib.closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(statement).fetchall()

    def command(self, verb, *words):
        self.log.append(" ".join([verb, *words]))
        return self.test.unhash(verb, self.database, *words)

    def new_run(self, run, *words):
        output = self.command(*words)
        [(number,)] = self.rows("SELECT max(id) FROM runs")
        self.test.assertNotIn(number, self.runs)
        self.runs[number] = run
        self.behind.append((number, self.view))
        self.ahead.clear()
        return output

    def standing(self, member):
        return {item for run in self.runs.values() if run.stands for item in getattr(run, member)}

    def last_verdicts(self):
        return {verdict.name: verdict for verdict in self.verdicts
                if any(run.stands for run in verdict.runs)}

    def some_file(self, stem, most, spell):
        """A file that is often one that was read before, with or without new contents."""
        file = f"{self.database}-{stem}{self.draw.randrange(2)}.txt"
        earlier = [run for run in self.runs.values() if run.source == file and run.keys | run.names]
        if earlier and self.draw.random() < 0.3:
            return file, earlier[-1]
        names = self.draw.sample(NAMES, self.draw.randint(1, most))
        self.test.write(file, map(spell, names))
        self.log.append(f"# {file}: {names}")
        return file, Run(file, set(map(js5, names)), set(names))

    def add_list(self):
        file, held = self.some_file("hashes", 7, lambda name: f"0x{js5(name)}")
        self.new_run(Run(file, keys=held.keys), "import", file, "--scheme", "js5")

    def learn(self):
        file, held = self.some_file("names", 4, lambda name: self.draw.choice([name, name.upper()]))
        self.new_run(Run(file, names=held.names), "learn", file)

    def search(self):
        named = {row[4] for row in self.view if row[1] in ("known", "recovered")}
        if self.standing("keys") - named:
            self.new_run(Run(), "search", self.draw.choice(PATTERNS), "--device", "cpu",
                         "--threads", "1")

    def judge(self):
        names = [name for name in NAMES if js5(name) in self.standing("keys")]
        if names:
            name, run = self.draw.choice(names), Run()
            verb, status = self.draw.choice([("accept", "known"), ("reject", "rejected")])
            self.new_run(run, verb, name)
            self.verdicts.append(Verdict(name, status, [run]))

    def recheck(self):
        self.new_run(Run(), "recheck")

    def merge(self):
        if not self.friends:
            return
        friend = self.draw.choice(self.friends)
        run = Run(friend.database, keys=friend.standing("keys"))
        ours = self.last_verdicts()
        output = self.new_run(run, "merge", friend.database)
        refused = set(re.findall(r"theirs: \w+ (\S+)", output.lower()))
        run.names = {name for (name,) in friend.rows(
            "SELECT lower(name) FROM names WHERE status = 'known' AND strategy != 'accept'")}
        run.names -= refused
        run.names |= {name for (name,) in friend.rows("SELECT lower(name) FROM examples")}
        for name, theirs in friend.last_verdicts().items():
            if name in ours and ours[name].status != theirs.status:
                self.test.assertIn(name, refused)
            elif name in ours and name not in refused:
                ours[name].runs.append(run)
            elif name not in refused:
                self.verdicts.append(Verdict(name, theirs.status, [run]))

    def switch(self, verb, back, forth):
        """Returns the view that it must bring back, if it goes straight back."""
        numbers = [number for number, run in self.runs.items()
                   if run.reversible and run.stands == (verb == "undo")]
        if not numbers:
            return None
        straight = back and back[-1][0] in numbers and self.draw.random() < 0.65
        number, expected = back.pop() if straight else (self.draw.choice(numbers), None)
        output = self.command(verb, *([] if straight else [str(number)]))
        self.test.assertTrue(output.startswith(f"Run {number}:"), output)
        self.runs[number].stands = verb == "redo"
        if not straight:
            back.clear()
            forth.clear()
        if straight or verb == "undo":
            forth.append((number, self.view))
        return expected

    def undo(self):
        return self.switch("undo", self.behind, self.ahead)

    def redo(self):
        return self.switch("redo", self.ahead, self.behind)

    def forget(self):
        sources = sorted({run.source for run in self.runs.values() if run.source and run.stands})
        source = self.draw.choice([*sources, None])
        self.command("forget", *(["--source", source] if source else ["--undone"]))
        for run in self.runs.values():
            if run.source == source:
                run.source, run.keys, run.names = "", set(), set()
                for verdict in self.verdicts:
                    verdict.runs = [other for other in verdict.runs if other is not run]
            run.reversible &= run.stands or source is not None
        self.behind.clear()
        self.ahead.clear()

    def play(self, steps):
        actions = {self.add_list: 2, self.learn: 3, self.search: 1.5, self.judge: 4, self.undo: 5,
                   self.redo: 3, self.forget: 1, self.merge: 1, self.recheck: 0.5}
        self.check(None)
        for _ in range(steps):
            [action] = self.draw.choices(list(actions), list(actions.values()))
            self.check(action())

    def check(self, expected_view):
        test = self.test
        with contextlib.closing(sqlite3.connect(self.database)) as connection:
            def rows(statement):
                return connection.execute(statement).fetchall()

            self.view = rows("SELECT * FROM names ORDER BY target, name")
            if expected_view is not None:
                test.assertEqual(self.view, expected_view)
            stored = sorted((row[9], row[0].lower(), row[1]) for row in self.view)
            targets = dict(rows("SELECT id, printf('%08x', hash) FROM targets"))
            test.assertEqual((set(targets), stored), derive(rows))
            named = {target for target, _, status in stored if status in ("known", "recovered")}
            test.assertEqual(rows("SELECT targets, named FROM runs ORDER BY id DESC LIMIT 1"),
                             [(len(targets), len(named))])
        keys = self.standing("keys")
        test.assertEqual(set(targets.values()), keys)
        said = dict.fromkeys(self.standing("names"), "known")
        said |= {name: verdict.status for name, verdict in self.last_verdicts().items()}
        test.assertEqual(
            {name: status for _, name, status in stored if status in ("known", "rejected")},
            {name: status for name, status in said.items() if js5(name) in keys})


class ModelTest(ProgramTest):
    def test_the_database_is_what_its_facts_imply(self):
        first, end = map(int, os.environ.get("UNHASH_SEQUENCES", "0:40").split(":"))
        friends = [Game(self, f"friend{n}.db", f"friend {n}", []) for n in range(6)]
        for friend in friends:
            friend.play(8)
        for seed in range(first, end):
            Path("game").mkdir()
            game = Game(self, "game/g.db", seed, friends)
            with self.subTest(seed=seed, commands=game.log):
                game.play(14)
            shutil.rmtree("game")
