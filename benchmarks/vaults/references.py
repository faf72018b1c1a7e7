"""The wikilinks and plain mentions by which a page refers to articles."""

from random import Random

from benchmarks.vaults.plan import Page, Topic
from benchmarks.vaults.prose import FIRST_HEADING


def popular_article(rng: Random, topic: Topic) -> Page:
    """A few articles take many of the links."""
    return topic.articles[int(len(topic.articles) * rng.random() ** 2.5)]


def references(rng: Random, topic: Topic, page: Page) -> list[str]:
    found = []
    for _ in range(_link_count(rng, topic, page)):
        article = popular_article(rng, topic)
        found.append(wikilink(rng, article))
        if rng.random() < 0.2:
            found.append(article.title)
    if not page.is_source:
        found.append(page.title)
        if topic.siblings and rng.random() < 0.03:
            sibling = rng.choice(topic.siblings)
            article = popular_article(rng, sibling)
            found.append(f"[[{sibling.name}/{article.path.removesuffix('.md')}|{article.title}]]")
    if rng.random() < 0.15:
        found += [mention(rng, topic) for _ in range(rng.randint(1, 3) + page.size // 20_000)]
    if rng.random() < 0.3:
        found.append(rng.choice(topic.unwritten))
    return found


def wikilink(rng: Random, article: Page) -> str:
    target = article.path.removesuffix(".md") if rng.random() < 0.29 else article.stem
    if rng.random() < 0.014:
        target += " draft"
    elif rng.random() < 0.03:
        target += f"#{FIRST_HEADING}"
    return f"[[{target}|{article.title.lower()}]]" if rng.random() < 0.24 else f"[[{target}]]"


def mention(rng: Random, topic: Topic) -> str:
    article = popular_article(rng, topic)
    term = rng.choice([article.title, *article.aliases])
    return term.lower() if rng.random() < 0.4 else term


def _link_count(rng: Random, topic: Topic, page: Page) -> int:
    if not page.is_source:
        return rng.randint(1, 4) + page.size // 900
    # Only `kb link` puts wikilinks into captured text.
    linked = topic.layout == "kb" and (rng.random() < 0.3 or page.size > 90_000)
    return 1 + page.size // 5000 if linked else 0
