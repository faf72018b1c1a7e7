"""The text of one article or source."""

from random import Random
from typing import NamedTuple

from benchmarks.vaults.plan import Page, Topic
from benchmarks.vaults.prose import Prose
from benchmarks.vaults.references import popular_article, references
from kbcheck.kb.emitter import emit_key
from kbcheck.kb.keys import ENUMS
from kbcheck.text.scalars import Value


class Document(NamedTuple):
    page: Page
    header: str
    body: str
    owned: dict[str, Value]
    """The keys that kb wrote."""

    def encode(self) -> bytes:
        return (self.header + self.body).encode()


def compose(rng: Random, topic: Topic, page: Page, *, classified: bool) -> Document:
    prose = Prose(rng)
    owned = _owned_keys(rng, prose, topic, page) if classified else {}
    lines = (
        _source_keys(rng, prose, topic, page) if page.is_source else _article_keys(rng, prose, topic, page)
    )
    lines += [line for key in sorted(owned) for line in emit_key(key, owned[key])]
    header = "\n".join(["---", *lines, "---", ""])
    # The aliases come on top of the page's size, so that more terms do not mean less prose.
    body = prose.body(page.title, page.size - len(header.encode()), references(rng, topic, page))
    if page.aliases:
        header = with_aliases(header, page.aliases)
    return Document(page, header, f"\n{body}", owned)


def with_aliases(text: str, aliases: list[str]) -> str:
    """For a page that has none."""
    return text.replace("\n---\n", f"\naliases: [{', '.join(aliases)}]\n---\n", 1)


def _source_keys(rng: Random, prose: Prose, topic: Topic, page: Page) -> list[str]:
    lines = emit_key("title", page.title)
    if topic.layout == "kb":
        lines += ["type: source", "stage: raw", f"domain: {topic.name}", "source_kind: article"]
    # Few sources are newer than the articles that cite them.
    scraped = _date(rng, 2026, 9) if rng.random() < 0.01 else _date(rng, 2025, rng.randint(1, 12))
    return [*lines, f"source_url: {prose.url()}", f"scraped: {scraped}", *_list(rng, "tags", prose.words(2))]


def _article_keys(rng: Random, prose: Prose, topic: Topic, page: Page) -> list[str]:
    lines = emit_key("title", page.title)
    if topic.layout == "kb":
        lines += ["type: wiki", "stage: compiled", f"domain: {topic.name}"]
    elif rng.random() < 0.3:
        lines += _list(rng, "related", _article_links(rng, topic))
    cited = rng.sample(topic.sources, rng.randint(1, 2))
    return [
        *lines,
        *_list(rng, "tags", prose.words(3)),
        f"created: {_date(rng, 2026, 1)}",
        f"updated: {_date(rng, 2026, rng.randint(2, 8))}",
        *_list(rng, "sources", [f"[[{source.stem}]]" for source in cited]),
    ]


def _owned_keys(rng: Random, prose: Prose, topic: Topic, page: Page) -> dict[str, Value]:
    owned: dict[str, Value] = {
        "concepts": [*_article_links(rng, topic)],
        "entities": [prose.phrase(2) for _ in range(rng.randint(2, 6))],
        "genre": rng.choice(ENUMS["genre"]),
        "summary": prose.sentence()[:400].strip(),
    }
    if page.is_source:
        owned["depth"] = rng.choice((0.8, 1, 1.4, 2, 2.3, 2.7))
        owned["questions"] = [f"What does {' '.join(prose.words(4))} mean?" for _ in range(3)]
        owned["relevance"] = rng.choice(("core", "core", "adjacent", "general"))
    else:
        owned["criterion"] = f"The document explains or applies {page.title}."
    if rng.random() < 0.4:
        owned["related"] = [*_article_links(rng, topic)]
    return owned


def _article_links(rng: Random, topic: Topic) -> list[str]:
    return list(dict.fromkeys(f"[[{popular_article(rng, topic).stem}]]" for _ in range(rng.randint(1, 3))))


def _list(rng: Random, key: str, items: list[str]) -> list[str]:
    quoted = [f'"{item}"' if item.startswith("[") else item for item in items]
    if rng.random() < 0.45:
        return [f"{key}: [{', '.join(quoted)}]"]
    indent = "  " if rng.random() < 0.1 else ""
    return [f"{key}:", *(f"{indent}- {item}" for item in quoted)]


def _date(rng: Random, year: int, month: int) -> str:
    return f"{year}-{month:02}-{rng.randint(1, 28):02}"
