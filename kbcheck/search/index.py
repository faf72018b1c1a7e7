"""An inverted index on SQLite's FTS5. A page's units are its passages, or the parts that kb ranks by.

FTS5 keeps the postings, and the scores are worked out from its counts. Its own `bm25()` gives no weight to a word
that half of the units have, which in a small wiki is any word, and cannot give kb's scores.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from math import log
from typing import Any, NamedTuple, TypeVar

from kbcheck.errors import KbcheckError

K1 = 1.2
B = 0.75

Key = TypeVar("Key")

# The FTS5 table keeps no text, so its rows cannot be deleted. They are dead once their unit is, whose id is not reused.
_TABLES = (
    "TABLE pages (id INTEGER PRIMARY KEY, name BLOB UNIQUE, content_id TEXT, details TEXT)",
    "TABLE units (id INTEGER PRIMARY KEY AUTOINCREMENT, page INT, position INT, kind TEXT, length INT)",
    "INDEX units_of_page ON units (page)",
    "TABLE fields (page INT, key BLOB, value BLOB)",
    "INDEX fields_of_page ON fields (page)",
    "TABLE names (page INT, name TEXT)",
    "INDEX names_of_page ON names (page)",
    "TABLE totals (kind TEXT, units INT, length INT)",
    "TABLE state (value TEXT)",
    """VIRTUAL TABLE words USING fts5 (terms, content='', columnsize=0, tokenize="ascii tokenchars ' ='")""",
    "VIRTUAL TABLE occurrences USING fts5vocab (words, instance)",
    "VIRTUAL TABLE vocabulary USING fts5vocab (words, row)",
)
_POSTINGS = """
    SELECT page, position, count, length
    FROM (SELECT doc, count(*) AS count FROM occurrences WHERE term = ? GROUP BY doc) JOIN units ON id = doc
"""


class Unit(NamedTuple):
    kind: str
    """What it is totalled under: a passage's language, or the name of a part."""
    length: int
    terms: str
    """One on each line."""


class Analysis(NamedTuple):
    """What the index keeps of one page."""

    units: Sequence[Unit] = ()
    details: Any = None
    """Anything that JSON can hold."""
    fields: Sequence[tuple[str, str]] = ()
    """Keys and values to select it by."""
    names: Sequence[str] = ()
    """What a question may call it."""


class Total(NamedTuple):
    units: int
    length: int


def rarity(units: int, holding: int) -> float:
    return log(1 + (units - holding + 0.5) / (holding + 0.5))


def best_first(scores: Mapping[Key, float]) -> Iterator[tuple[float, Iterator[Key]]]:
    """Each score, with all that have it."""
    return groupby(sorted(scores, key=scores.__getitem__, reverse=True), scores.__getitem__)


class Index:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def state(self) -> str:
        """What `finish` was last given; empty for a new index."""
        has_tables = self._run("SELECT 1 FROM sqlite_master WHERE name = 'state'").fetchone()
        return "".join(value for (value,) in self._run("SELECT value FROM state")) if has_tables else ""

    def clear(self) -> None:
        for table in (
            "pages",
            "units",
            "fields",
            "names",
            "totals",
            "state",
            "occurrences",
            "vocabulary",
            "words",
        ):
            self._run(f"DROP TABLE IF EXISTS {table}")
        for table in _TABLES:
            self._run(f"CREATE {table}")

    def is_mostly_dead(self) -> bool:
        query = "SELECT seq > 2 * (SELECT count(*) FROM units) FROM sqlite_sequence"
        return any(is_dead for (is_dead,) in self._run(query))

    def content_ids(self) -> dict[str, str]:
        return {_decoded(name): blob for name, blob in self._run("SELECT name, content_id FROM pages")}

    def add(self, name: str, content_id: str, analysis: Analysis) -> None:
        row = _encoded(name), content_id, json.dumps(analysis.details)
        page = self._run("INSERT INTO pages VALUES (NULL, ?, ?, ?)", row).lastrowid
        for position, (kind, length, terms) in enumerate(analysis.units):
            unit = self._run("INSERT INTO units VALUES (NULL, ?, ?, ?, ?)", (page, position, kind, length))
            self._run("INSERT INTO words (rowid, terms) VALUES (?, ?)", (unit.lastrowid, terms))
        for key, value in analysis.fields:
            self._run("INSERT INTO fields VALUES (?, ?, ?)", (page, _encoded(key), _encoded(value)))
        for called in analysis.names:
            self._run("INSERT INTO names VALUES (?, ?)", (page, called))

    def remove(self, name: str) -> None:
        for (page,) in self._run("SELECT id FROM pages WHERE name = ?", (_encoded(name),)).fetchall():
            self._run("DELETE FROM pages WHERE id = ?", (page,))
            for table in ("units", "fields", "names"):
                self._run(f"DELETE FROM {table} WHERE page = ?", (page,))

    def finish(self, state: str) -> None:
        """Follows any adding and removing."""
        self._run("DELETE FROM totals")
        self._run("INSERT INTO totals SELECT kind, count(*), sum(length) FROM units GROUP BY kind")
        self._run("DELETE FROM state")
        self._run("INSERT INTO state VALUES (?)", (state,))

    def totals(self) -> dict[str, Total]:
        return {kind: Total(units, length) for kind, units, length in self._run("SELECT * FROM totals")}

    def postings(self, term: str) -> list[tuple[int, int, int, int]]:
        """For each unit that has the term: its page, its position there, the term's count and the unit's length."""
        return self._run(_POSTINGS, (term,)).fetchall()

    def terms(self) -> list[str]:
        """Those of removed pages may be among them."""
        return [term for (term,) in self._run("SELECT term FROM vocabulary")]

    def keys(self) -> list[str]:
        return [_decoded(key) for (key,) in self._run("SELECT DISTINCT key FROM fields ORDER BY key")]

    def values(self, key: str) -> list[tuple[int, str]]:
        """Each with its page."""
        rows = self._run("SELECT page, value FROM fields WHERE key = ? ORDER BY value", (_encoded(key),))
        return [(page, _decoded(value)) for page, value in rows]

    def names_in(self, text: str) -> list[tuple[int, str]]:
        """Each with its page."""
        return self._run("SELECT page, name FROM names WHERE instr(?, name)", (text,)).fetchall()

    def page(self, page: int) -> tuple[str, Any]:
        """Its name and details."""
        row = self._run("SELECT name, details FROM pages WHERE id = ?", (page,)).fetchone()
        return _decoded(row[0]), json.loads(row[1])


@contextmanager
def database_in_memory() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        try:
            database.execute("BEGIN")
            yield database
        except sqlite3.OperationalError as error:
            raise KbcheckError(f"searching needs a Python whose SQLite has FTS5: {error}") from None


def _encoded(name: str) -> bytes:
    """A file's name need not be UTF-8, and YAML can spell half of a character."""
    return name.encode(errors="surrogatepass")


def _decoded(name: bytes) -> str:
    return name.decode(errors="surrogatepass")
