"""A topic's files other than its documents and its state log."""

from random import Random

from benchmarks.vaults.plan import Topic
from benchmarks.vaults.prose import Prose
from kbcheck.kb.emitter import emit_key
from kbcheck.kb.settings import Contract


def contract_of(topic: Topic) -> Contract:
    return Contract(
        purpose=f"Record what is known about {topic.name}.",
        core=("Its methods & their results", "Its history"),
        adjacent=("Neighbouring fields",),
        out_of_scope=("Advertising",),
    )


def topic_files(rng: Random, topic: Topic) -> dict[str, str]:
    prose = Prose(rng)
    listed = [article for article in topic.articles if rng.random() < 0.98]
    index = "# Concept Index\n\n" + "".join(f"- [[{page.stem}]]: {prose.phrase(8)}\n" for page in listed)
    files = {
        "CLAUDE.md": f"# {topic.name}\n\nSources lie in `raw/`, and articles in `wiki/`.\n",
        "log.md": "# Log\n\n" + "".join(f"- 2026-09-15: compiled [[{page.stem}]]\n" for page in listed[:50]),
    }
    if topic.layout != "kb":
        return files | {"wiki/index.md": index}
    header = f"---\ntitle: Concept Index\ntype: index\ndomain: {topic.name}\nupdated: 2026-09-15\n---\n\n"
    return files | {"wiki/index/Concept Index.md": header + index, "topic.yaml": _settings(topic)}


def _settings(topic: Topic) -> str:
    lines = [f"{key}: {topic.name}" for key in ("slug", "title", "domain")] + ["contract:"]
    for key, value in contract_of(topic)._asdict().items():
        lines += [f"  {line}" for line in emit_key(key, value if isinstance(value, str) else list(value))]
    return "\n".join(lines) + "\n"
