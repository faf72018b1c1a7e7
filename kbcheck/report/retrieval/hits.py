"""What `search` and `ask` print."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from kbcheck.report.retrieval.quoting import inert_lines, json_document
from kbcheck.rules.base.finding import plural, shortened
from kbcheck.search.library import Answer, Hit, NoMatch
from kbcheck.search.snippets import snippet
from kbcheck.text.escaping import inert

if TYPE_CHECKING:
    from kbcheck.search.fact_box import FactRow

_UNREVIEWED = "unreviewed"


def hits_json(answer: Answer, facts: Sequence["FactRow"] = (), **more: int) -> str:
    advice = {key: text for key, text in answer.advice._asdict().items() if text}
    rows = {"hits": list(map(_hit_fields, answer.hits)), "facts": list(map(_fact_fields, facts))}
    return json_document({**rows, **more, **advice})


def search_text(answer: Answer, query: str) -> str:
    entries = (
        f"{_citation(hit, f'score {hit.score:.2f}')}\n{inert_lines(snippet(hit.text, query), '    ')}"
        for hit in answer.hits
    )
    return "\n".join(entries) or _no_match(answer.advice)


def answer_text(answer: Answer, facts: Sequence["FactRow"], budget: int) -> str:
    if not (answer.hits or answer.dropped):
        return _no_match(answer.advice)
    blocks = ["Facts\n" + "".join(map(_fact_line, facts))] if facts else []
    # Indented, so that no page can pass its own words off as a citation or a fact.
    blocks += (
        f"[{number}] {_citation(hit)}\n{inert_lines(hit.text, '    ')}"
        for number, hit in enumerate(answer.hits, 1)
    )
    cost = f"{plural(len(answer.hits), 'passage')}, {plural(sum(hit.tokens for hit in answer.hits), 'token')}"
    cap = f" (cap {budget:,})" if budget else " (no cap)"
    left = f"; {answer.dropped:,} did not fit" if answer.dropped else ""
    advice = "" if answer.hits else ": raise --max-tokens"
    return "\n".join([*blocks, f"{cost}{cap}{left}{advice}\n"])


def _no_match(advice: NoMatch) -> str:
    hint = f"Did you mean `{advice.suggestion}`?" if advice.suggestion else "Try fewer words, or other ones."
    return inert(f"No match. {advice.note or hint}") + "\n"


def _citation(hit: Hit, *more: str) -> str:
    passage, origin = hit.passage, hit.origin
    lines = (
        f"line {passage.line}"
        if passage.line == passage.end_line
        else f"lines {passage.line}-{passage.end_line}"
    )
    notes = [
        lines,
        plural(hit.tokens, "token"),
        *more,
        origin.pack,
        _UNREVIEWED if origin.is_unreviewed else "",
    ]
    return inert(f"{hit.anchor}  ({', '.join(filter(None, notes))})")


def _fact_line(fact: "FactRow") -> str:
    trail = fact.trail.removeprefix(f"{fact.title} > ")
    label = fact.label if fact.label != fact.trail else ""
    names = dict.fromkeys(filter(None, (fact.title, trail, label)))
    source = f"{fact.path}:{fact.line}" + (f", {_UNREVIEWED}" if fact.is_unreviewed else "")
    return inert(f"  {' > '.join(map(shortened, names))}: {fact.span}  ({source})") + "\n"


def _hit_fields(hit: Hit) -> dict[str, Any]:
    passage, origin = hit.passage, hit.origin
    return {
        "path": hit.path,
        "line": passage.line,
        "end_line": passage.end_line,
        "anchor": hit.anchor,
        "score": hit.score,
        "tokens": hit.tokens,
        "text": hit.text,
        "title": hit.title,
        "trail": passage.trail,
        **({"pack": origin.pack, _UNREVIEWED: origin.is_unreviewed} if origin.pack else {}),
    }


def _fact_fields(fact: "FactRow") -> dict[str, Any]:
    fields = {key: getattr(fact, key) for key in ("kind", "span", "label", "title", "path", "line", "trail")}
    return fields | ({_UNREVIEWED: True} if fact.is_unreviewed else {})
