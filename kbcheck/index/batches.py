"""What a worker does with a batch of documents: parse them, scan them for terms, or both."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from kbcheck.index.postings import RecordKeys, keys_of
from kbcheck.pages.document import Document, ParseSettings
from kbcheck.pages.parsing import record_of
from kbcheck.pages.record import encode_json
from kbcheck.pages.scanning import page_of, scan_page, word_signature
from kbcheck.repo.tree import UNKNOWN_ID, Content, DiskFile, blob_id
from kbcheck.system.files import read_file
from kbcheck.system.paths import without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.decoding import UnreadableError
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.terms import Dictionary, tokens_of

_FEW_PAGES = 8
_SHORT_TEXT = 100_000
_ASCII_WORD = pattern("[a-z0-9]+")
_LEAD = pattern("\n([a-z0-9]*)")


class Job(NamedTuple):
    path: str
    """In the tree."""
    role: str = ""
    """Empty for a page that has its record, and needs only a scan."""
    body_line: int = 1
    is_rescan: bool = False
    """The terms have changed, and the page has not."""


class Batch(NamedTuple):
    settings: ParseSettings
    scanned_roles: tuple[str, ...]
    """Empty while the topic's terms are not yet known."""
    terms: str
    """The keys, joined by LF."""
    wants_words: bool
    is_whole_job: bool
    jobs: list[Job]
    contents: list[Content]


class JobResult(NamedTuple):
    is_as_listed: bool
    """Whether the file still had the id under which these results would be cached."""
    record: str | None
    entry: RecordKeys | None
    scan: str | None = None
    terms: tuple[str, ...] = ()
    words: str | None = None


def read_batch(batch: Batch) -> list[JobResult]:
    pages = map(partial(_parse, batch), batch.jobs, batch.contents)
    if batch.is_whole_job and len(batch.jobs) <= _FEW_PAGES and batch.scanned_roles:
        # Building the automaton from thousands of terms would take longer than all the rest of a hook.
        parsed = list(pages)
        if len(text := " ".join(page.text for _, _, page in parsed if page)) < _SHORT_TEXT:
            batch = batch._replace(terms="\n".join(terms_within(fold(text), batch.terms.split("\n"))))
        return [_scan(batch, *one) for one in parsed]
    return [_scan(batch, *one) for one in pages]


def _parse(batch: Batch, job: Job, content: Content) -> tuple[Job, JobResult, Markdown | None]:
    """Parses one job's file, and also returns its page if that is to be scanned now."""
    data, is_as_listed = load(content)
    if not job.role:
        return job, JobResult(is_as_listed, None, None), page_of(data, job.body_line)
    document = Document(data, job.path[len(batch.settings.root) :], job.role, batch.settings)
    record = record_of(document)
    entry = keys_of(record)
    is_scanned = entry.is_scannable and entry.role in batch.scanned_roles
    return job, JobResult(is_as_listed, encode_json(record), entry), document.markdown if is_scanned else None


def _scan(batch: Batch, job: Job, result: JobResult, page: Markdown | None) -> JobResult:
    if page is None:
        return result
    policy, scan = batch.settings.policy, {}
    if batch.terms:
        scan = scan_page(
            page,
            _dictionary(batch.terms),
            skips_incidental=policy.mentions != "all",
            keeps_first=(batch.settings.config.mentions or policy.mentions) == "all",
            name=without_page_ending(job.path.rpartition("/")[2]),
        )
    words = word_signature(page.text) if batch.wants_words and not job.is_rescan else None
    return JobResult(*result[:3], encode_json(scan) if scan else "{}", tuple(scan), words)


def load(content: Content) -> tuple[bytes | UnreadableError, bool]:
    """The bytes, and whether a file on the disk still has the id that it was listed with."""
    if not isinstance(content, DiskFile):
        return content, True
    data = read_file(content.name)
    if content.id == UNKNOWN_ID:
        return data, True
    return data, content.id == (blob_id(data, len(content.id)) if isinstance(data, bytes) else f"!{data}")


def terms_within(words: str, keys: list[str]) -> Iterator[str]:
    """The terms that a folded text may hold."""
    runs = set(_ASCII_WORD.findall(words))
    # A term's leading ASCII letters and digits are a whole run in any text that holds it. So is the empty one.
    runs.add("")
    for key, lead in zip(keys, _LEAD.findall("\n" + "\n".join(keys)), strict=True):
        if lead in runs and all(token in words or not token.isalnum() for token in tokens_of(key)):
            yield key


@lru_cache(maxsize=4)
def _dictionary(terms: str) -> Dictionary:
    return Dictionary(terms.split("\n"))
