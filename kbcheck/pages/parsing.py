"""One document's bytes to its record."""

from itertools import chain
from zlib import crc32

from kbcheck.kb import documents
from kbcheck.kb.hashes import body_hash
from kbcheck.kb.verdicts import owned_hashes
from kbcheck.pages import record as traits
from kbcheck.pages.captures import is_capture
from kbcheck.pages.document import Document, ParseSettings
from kbcheck.pages.frontmatter_links import IGNORE_KEY
from kbcheck.pages.marks import marks_of
from kbcheck.pages.page_names import page_names
from kbcheck.pages.record import Flaw, Record
from kbcheck.pages.roles import ARTICLE, HUB, NOTE, SOURCE, SUMMARY, UNCHECKED, UNLOADED
from kbcheck.pages.titles import page_terms, page_title
from kbcheck.pages.visibility_flags import inline_fields, visibility_traits
from kbcheck.pages.vocabulary import ORIGIN_KEYS
from kbcheck.text.anchors import GENERATED, anchors_of
from kbcheck.text.bases import is_base, view_anchors
from kbcheck.text.chars import fold, lower, trim
from kbcheck.text.dates import CAPTURE_KEYS, CREATION_KEYS, EDIT_KEYS, latest_day
from kbcheck.text.decoding import UnreadableError, encode
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value, list_of, string_list, text_of
from kbcheck.text.surroundings import is_german

_LOCKING = ("true", "t", "1", "yes", "y", "on")
_LOCKED_LINE = pattern(rf"""(?mi)^[ \t]*["']?locked["']?[ \t]*[:=][ \t]*["']?(?:{"|".join(_LOCKING)})\b""")
_INDEX_TYPES = ("index", "moc", "hub")
_LANGUAGE_SAMPLE = 800
_POINTER_LENGTH = 300
_POINTER_MARKS = pattern(r"(?i)redirect|deprecated|merged|moved|superseded")
_VERBATIM_NAME = pattern(
    r"(?i)(?:\A|/)(?:translations|transcripts|翻译|译文)/|[-_. ](?:translation|transcript|翻译|译文)\.\w+\Z"
)
_VERBATIM_KEYS = ("translation_of", "translated_from", "translator")


def parse_record(content: bytes | UnreadableError, path: str, role: str, settings: ParseSettings) -> Record:
    """Parses a file into its record.

    `path` is relative to the topic. Never raises: what is wrong with the file is in the record.
    """
    return record_of(Document(content, path, role, settings))


def record_of(document: Document) -> Record:
    path_role, values, markdown = document.role, document.values, document.markdown
    like_kb = document.settings.policy.reads_like_kb
    if document.error:
        unread = [traits.UNPARSED, traits.SKIPPED_BY_KB]
        return Record(path_role, path_role, unread, documents.stem_of(document.path), flaws=_flaws(document))
    held = _traits(document)
    document.role = role = _role_by_contents(document, held)
    owned = owned_hashes(document.kb_values) if document.kb_values else {}
    title = page_title(document)
    is_target = role == ARTICLE and traits.INDEX_PAGE not in held
    updated, edit_key = latest_day(values, EDIT_KEYS)
    key_spans = {key: document.key_span(key) for key in values if key in owned}
    if updated:
        key_spans["updated"] = document.key_span(edit_key)
    return Record(
        path_role=path_role,
        role=role,
        traits=held,
        title=title.text,
        checksum=crc32(document.data),
        body_hash=body_hash(documents.body_of(document.data) if like_kb else encode(document.body)),
        body_line=document.locator.span(markdown.body_start, markdown.body_start)[0],
        updated=updated,
        scraped=latest_day(values, CAPTURE_KEYS)[0],
        created=latest_day(values, CREATION_KEYS)[0],
        owned=owned,
        key_spans=key_spans,
        german_tags=_german_tags(document),
        anchors=_anchors(document),
        heading_levels="".join(str(heading.level) for heading in markdown.headings),
        ignores=[
            (_ignore_entry(item.value), document.span_of(item))
            for item in document.items(IGNORE_KEY)
            if item.value
        ],
        links=document.links,
        names=page_names(document.dialect, document.path, title.text, values, markdown),
        terms=list(page_terms(document, title)) if is_target else [],
        marks=marks_of(document, title.text, held) if document.settings.wants_marks else [],
        flaws=_flaws(document),
    )


def _anchors(document: Document) -> list[str]:
    if is_base(document.path):
        return view_anchors(document.text)
    return [GENERATED] if document.is_canvas else anchors_of(document.markdown)


def _flaws(document: Document) -> dict[str, list[Flaw]]:
    return {check.name: found for check in document.settings.checks if (found := check.flaws_in(document))}


def _role_by_contents(document: Document, held: list[str]) -> str:
    if document.settings.policy.has_fixed_folders:
        is_snapshot = document.role == SOURCE and documents.is_codebase_snapshot(document.values)
        return UNLOADED if is_snapshot else document.role
    if document.role == ARTICLE and "excalidraw-plugin" in document.values:
        return UNCHECKED
    if document.role in (ARTICLE, NOTE) and is_capture(document) and not _is_set_to_article(document):
        return SOURCE
    return HUB if document.role == ARTICLE and traits.INDEX_PAGE in held else document.role


def _is_set_to_article(document: Document) -> bool:
    config = document.settings.config
    return config.matches(config.roles.get("articles", ()), document.settings.root + document.path)


def _traits(document: Document) -> list[str]:
    values, role = document.values, document.role
    related = values.get("related")
    holds = {
        traits.UNPARSED: bool(document.frontmatter.error),
        traits.HIDDEN_BLOCK: bool(document.hiding_cause),
        traits.SKIPPED_BY_KB: document.settings.policy.reads_like_kb and document.kb_values is None,
        traits.LOCKED: _is_locked(document),
        traits.LOCKED_FOR_KB: documents.is_locked(values.get("locked")),
        traits.STUB: role != SOURCE and "stage" in values and documents.is_stub(values),
        traits.POINTER: _is_pointer(document),
        traits.VERBATIM: _is_verbatim(document),
        traits.BLANK_BODY: not trim(document.body),
        traits.INDEX_PAGE: role in (ARTICLE, SUMMARY) and _is_index_page(document),
        traits.FROM_THE_WEB: any(text_of(values.get(key)).startswith("http") for key in ORIGIN_KEYS),
        traits.RELATED_LIST: related is not None and string_list(related) is not None,
        traits.RELATED_OTHER: related is not None and string_list(related) is None,
    }
    return [trait for trait, held in holds.items() if held] + visibility_traits(values, document.markdown)


def _is_locked(document: Document) -> bool:
    """Whether the frontmatter locks the page, even if it does not parse."""
    text, block = document.text, document.frontmatter.block
    if document.frontmatter.error and _LOCKED_LINE.search(text, 0, block.end if block else len(text)):
        return True
    pairs = chain(document.values.items(), inline_fields(document.markdown) if "ocked::" in text else ())
    return any(key.lower() == "locked" and lower(text_of(value)) in _LOCKING for key, value in pairs)


def _is_pointer(document: Document) -> bool:
    values = document.values
    if any(value == "redirect" and key.endswith(("type", "status")) for key, value in values.items()):
        return True
    if len(document.body) > _POINTER_LENGTH or all(link.key for link in document.links):
        return False
    said = " ".join([*values, text_of(values.get("status")), text_of(values.get("type"))])
    return bool(_POINTER_MARKS.search(said))


def _is_verbatim(document: Document) -> bool:
    values = document.values
    is_declared = values.get("type") in ("translation", "transcript") or any(map(values.get, _VERBATIM_KEYS))
    return is_declared or bool(_VERBATIM_NAME.search(document.path))


def _is_index_page(document: Document) -> bool:
    """Whether the page is an index by its `type`, or by its name and its lines."""
    # kb goes by the name alone, and so takes an article on the heat index for a hub.
    if document.values.get("type") in _INDEX_TYPES:
        return True
    if not documents.has_hub_name(f"/{document.path}"):
        return False
    if lower(documents.stem_of(document.path)) in ("index", "dashboard"):
        return True
    lines = [line for line in document.body.split("\n") if line.strip()[:1] not in "#"]
    return len({link.line for link in document.links if not link.key}) >= max(2, len(lines) / 2)


def _german_tags(document: Document) -> list[str]:
    """The folded tags of a German page that may get links."""
    # No mention is likely in a source that is never edited, so its tags would go unused.
    if "tags" not in document.values or (
        document.role == SOURCE and not document.settings.policy.edits_sources
    ):
        return []
    is_in_german = is_german(document.body[:_LANGUAGE_SAMPLE])
    return list(map(fold, list_of(document.values["tags"]))) if is_in_german else []


def _ignore_entry(value: Value) -> str:
    """One entry of `kbcheck-ignore`, as text."""
    # Unquoted and with a space, `rule: subject` is a mapping to YAML, and means the same.
    if isinstance(value, dict) and len(value) == 1:
        return "".join(f"{rule}:{text_of(subject)}" for rule, subject in value.items())
    return text_of(value)
