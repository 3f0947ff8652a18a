"""Runs Sigma rules as pySigma's SQL in SQLite, for bench/sigma.ts.

Usage: sigma-sqlite.py RULE_FOLDER EVENTS.jsonl [--index]
Each line holds one event's fields. Prints the CPU seconds of each step, and the lines that each rule matched.
"""

import functools
import json
import pathlib
import re
import sqlite3
import sys
import time

from sigma.backends.sqlite import sqliteBackend
from sigma.collection import SigmaCollection
from sigma.exceptions import SigmaError
from sigma.pipelines.sysmon import sysmon_pipeline
from sigma.pipelines.windows import windows_logsource_pipeline


def convert(folder):
    backend = sqliteBackend(sysmon_pipeline() + windows_logsource_pipeline())
    queries, fields = {}, {"EventID", "Channel"}
    for path in sorted(pathlib.Path(folder).rglob("*.yml")):
        text = path.read_text(encoding="utf-8")
        try:
            collection = SigmaCollection.from_yaml(text)
            queries[str(path)] = [sql.replace("<TABLE_NAME>", "logs") for sql in backend.convert(collection)]
        except SigmaError:
            continue
        for detection in collection.rules[0].detection.detections.values():
            fields.update(fields_of(detection))
    return queries, fields


def fields_of(detection):
    for item in detection.detection_items:
        if hasattr(item, "detection_items"):
            yield from fields_of(item)
        elif item.field:
            yield item.field
            yield from (value.field for value in item.value if hasattr(value, "field"))


def load(path, fields):
    """One table in memory, with only the columns that rules use. SQLite's names have no case."""
    columns = sorted({field.lower() for field in fields})
    database = sqlite3.connect(":memory:")
    compiled = functools.cache(re.compile)
    database.create_function(
        "regexp", 2, lambda pattern, text: text is not None and bool(compiled(pattern).search(text))
    )
    definitions = ", ".join(f'"{name}" TEXT COLLATE NOCASE' for name in columns)
    database.execute(f"CREATE TABLE logs ({definitions})")

    def row(line):
        named = {name.replace(" ", ""): value for name, value in json.loads(line).items()}
        texts = {name.lower(): str(value) for name, value in named.items() if name in fields and value is not None}
        return [texts.get(name) for name in columns]

    with open(path, encoding="utf-8") as lines:
        database.executemany(f"INSERT INTO logs VALUES ({', '.join('?' * len(columns))})", map(row, lines))
    if "--index" in sys.argv:
        database.execute("CREATE INDEX by_code ON logs (EventID)")
    return database


def run(database, queries):
    matches = {}
    for path, statements in queries.items():
        try:
            rows = [row for sql in statements for row in database.execute(sql.replace("*", "rowid", 1))]
        except sqlite3.OperationalError:
            continue
        matches[path] = sorted({number for (number,) in rows})
    return matches


seconds = {}


def timed(step, *args):
    start = time.process_time()
    result = step(*args)
    seconds[step.__name__] = time.process_time() - start
    return result


queries, fields = timed(convert, sys.argv[1])
matches = timed(run, timed(load, sys.argv[2], fields), queries)
json.dump({"seconds": seconds, "matches": matches}, sys.stdout)
