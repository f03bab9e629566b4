"""Names against time, in the form that bench/draw-curves reads."""

import itertools
import sqlite3
from contextlib import closing
from pathlib import Path


def add_curve(path: Path, game: str, database: Path, first_run: int, seconds: float) -> None:
    """Adds a line for each second in which the runs from `first_run` on found names."""
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute(
            "SELECT strftime('%s', n.time) - strftime('%s', r.started) + 1, count(*)"
            " FROM names n JOIN runs r ON r.id = ?"
            " WHERE n.status IN ('known', 'recovered') AND n.run >= r.id GROUP BY 1",
            (first_run,),
        ).fetchall()
    rows.append((round(seconds), 0))
    totals = itertools.accumulate(count for _, count in rows)
    with path.open("a") as curves:
        curves.writelines(f"{game}\t{row[0]}\t{total}\n" for row, total in zip(rows, totals))
