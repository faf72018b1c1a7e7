"""The frontmatter keys that kb owns."""

MERGED_LISTS = ("related", "extends", "prerequisite", "example_of", "contradicts", "affects", "supersedes")
LINK_LISTS = ("concepts", *MERGED_LISTS)
NEVER_CONFLICT = ("aliases", "ingest_batch", "ingest_query")

_GATE_FAILURES = ("thin", "error_page", "paywall", "not_an_article", "no_speech")
ENUMS = {
    "triage": ("kept", "review", "quarantined"),
    "triage_reason": ("off_topic", *_GATE_FAILURES, "duplicate", "undecided"),
    "quality": _GATE_FAILURES,
    "genre": (
        "paper",
        "article_or_essay",
        "tutorial_or_guide",
        "reference_docs",
        "announcement_or_news",
        "opinion_or_discussion",
        "talk_or_interview",
        "repository_or_code",
        "dataset_or_benchmark",
        "other",
    ),
    "relevance": ("core", "adjacent", "collected_on_purpose", "general", "off_topic", "unknown"),
}

OWNED_KEYS = frozenset(
    (
        *ENUMS,
        *LINK_LISTS,
        *NEVER_CONFLICT,
        "depth",
        "summary",
        "criterion",
        "entities",
        "questions",
        "recaptured",
    )
)
