import unicodedata

import pytest

from tests.links.tools import write_for
from tests.support import CONTRACT


def mentioned(folder, text, title="Redis", path="wiki/page.md", extra=""):
    """The text of each reported mention."""
    folder.write({"wiki/concepts/target.md": f'---\ntitle: "{title}"\n{extra}---\n', path: text})
    lines = text.split("\n")
    spans = folder.found("unlinked-mention", fields=("line", "column", "end_column"))
    return [lines[line - 1][start - 1 : end - 1] for line, start, end in spans]


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Redis", "We use Redis, and Redis again.", "Redis"),
        ("Redis", "The Redis server.", "Redis"),
        ("Redis", "It\xa0fell.\xa0The\xa0Redis\xa0server\xa0too.", "Redis"),
        ("Redis", '> Quoted.\n\n- a 5" disk\n- for Redis, or a 3" one', "Redis"),
        ("Redis", "| cache | with Redis |", "Redis"),
        ("Redis", "- use **Redis**: fast, and *Redis* too", "Redis"),
        (
            "Redis",
            "This paragraph is wrapped by hand at about this width, just before\nRedis is named.",
            "Redis",
        ),
        ("DNS", "- DNS is slow", "DNS"),
        ("Fog net", "Fog net drips.\n\n## References\n\n## More\n", "Fog net"),
        ("Redis", "It's $5 for Redis and $6 more.", "Redis"),
        ("Redis", "- list\n\n    with Redis indented", "Redis"),
        ("Redis", "用Redis做缓存", "Redis"),
        ("Redis", "用C#和Redis做缓存", "Redis"),
        ("Fog net", "Every FOG  net drips.", "FOG  net"),
        ("pgVector", "Try pgVector.", "pgVector"),
        ("C++", "Plan c is in C, or in C++.", "C++"),
        ("C#", "In C, or in C# then.", "C#"),
        (".NET", "A net. NET gain with .NET now.", ".NET"),
        ("Mesh (woven)", "Buy mesh (woven) today.", "mesh (woven)"),
        ("注意力机制", "我们用注意力机制来做。", "注意力机制"),
        ("Café crème", "Un cafe\u0301 cre\u0300me noir.", "cafe\u0301 cre\u0300me"),
        ("Cafe\u0301 cre\u0300me", "e\u0301e\u0301 un café crème.", "café crème"),
        (
            "한국 역사",
            unicodedata.normalize("NFD", "가나 한국 역사"),
            unicodedata.normalize("NFD", "한국 역사"),
        ),
    ],
)
def test_likely_mentions(folder, title, text, expected):
    assert mentioned(folder, text, title) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "We use redis and REDIS.",
        "Redis is fast. Redis is small: Redis\n\n- **Redis**: fast\n1. [x] Redis\n\n| cache | Redis |",
        "# Notes\n\n## References\n\n### Old\n\n- Orrin on Redis",
        "Text.\n\n[12] Orrin on Redis\n\n[^a]: Orrin on Redis",
        "<!-- BEGIN list -->\n- all of Redis\n<!-- END list -->\n%% Begin Waypoint %%\non Redis\n%% End Waypoint %%",
        "# Talk\n\n## Full translation\n\nWe use Redis.",
        "---\ntype: transcript\n---\nWe use Redis.",
        "# Redis\n\nRedis\n=====",
        "```\nRedis\n```\n`Redis` [x](https://Redis.test) www.Redis.test [Redis](https://x.test) me@Redis.test",
        "<!-- Redis --> %% Redis %% $Redis$ <b title='Redis'> <a href='x'>Redis</a> [^Redis] [Redis][1]",
        "> Redis is quoted.",
        "其中$y = \\text{Redis}(x)$是输出",
        "来源：raw/基于Redis 网址 a.test/wiki/基于Redis @基于Redis 基于Redis入门.pdf",
        "标签 #基于Redis #数据/基于Redis",
        "- ## about Redis\n\n1. ### on Redis",
        '> A quotation,\nlazily about Redis.\n\nAnd "a quote that\nwraps Redis too".',
        "He said \"try Redis\" and “try Redis” and „nimm Redis“ and 'try Redis'.",
        "It is [about Redis] only.",
        "Redis-cli, my/Redis, Redis.conf, #Redis, @Redis, Redis_key, Rediscover",
        "Both Redis Stack and Azure Redis and Redis 7.",
        "Read *Living with Redis today* first.",
        "A [guide to Redis\nand more](https://x.test).",
        "Redis, see [[target]].",
        "Redis, see [it](concepts/target.md).",
        "---\nrelated: ['[[target]]']\n---\nRedis.",
        "---\nrelated: [target]\n---\nRedis.",
        "---\nsummary: About Redis.\n---\n",
        "---\nkbcheck-ignore: ['unlinked-mention:wiki/concepts/target.md']\n---\nRedis.",
    ],
)
def test_unlikely_mentions(folder, text):
    assert mentioned(folder, text) == []


@pytest.mark.parametrize("title", ["cache", "水槽", "2026-05-04"])
def test_terms_that_say_too_little(folder, title):
    assert mentioned(folder, f"A {title} here.", title) == []


@pytest.mark.parametrize(
    "path", ["wiki/index.md", "wiki/log.md", "raw/a.md", "README.md", "wiki/sources/redis.md"]
)
def test_pages_that_take_no_mentions(folder, path):
    assert mentioned(folder, "We use Redis.", path=path) == []


def test_concepts_does_not_count_as_a_link(folder):
    assert mentioned(folder, "---\nconcepts: ['[[target]]']\n---\nOn Redis.") == ["Redis"]


def test_a_declared_alias_need_not_look_like_a_name(folder):
    assert mentioned(folder, "| on k8s |", "Kubernetes", extra="aliases: [null, 12, k8s]\n") == ["k8s"]


def test_the_longest_term_wins(folder):
    folder.write({"wiki/Redis cluster.md": "A cluster.\n"})
    assert mentioned(folder, "A Redis cluster.") == ["Redis cluster"]


def test_a_term_that_two_articles_claim_is_not_likely(folder):
    folder.write({"wiki/other.md": "---\naliases: [Redis]\n---\n"})
    assert mentioned(folder, "We use Redis.") == []


def test_summaries_and_hubs_are_no_targets_but_an_index_of_heat_is(folder):
    folder.write(
        {
            "wiki/sources/Big talk.md": "S.\n",
            "wiki/Topic index.md": "[[a]]\n[[b]]\n",
            "wiki/Heat index.md": "How hot it feels.\n",
        }
    )
    assert mentioned(folder, "A big talk on the topic index and the heat index.") == ["heat index"]


def test_terms_stay_in_their_language_tree(folder):
    folder.write(
        {"wiki-en/Fog net.md": "A.\n", "wiki-en/a.md": "A fog net.\n", "wiki-ru/a.md": "Это fog net.\n"}
    )
    assert folder.found("unlinked-mention", fields="path") == ["wiki-en/a.md"]


@pytest.mark.parametrize(
    ("saying", "others", "reported"), [(10, 0, 10), (11, 0, 0), (11, 32, 11), (11, 31, 0)]
)
def test_a_term_on_over_a_quarter_of_the_pages_is_vocabulary(folder, saying, others, reported):
    folder.write(
        {
            f"wiki/p{number}.md": "We use Redis.\n" if number < saying else "No.\n"
            for number in range(saying + others)
        }
    )
    assert len(folder.write({"wiki/Redis.md": "A store.\n"}).findings("unlinked-mention")) == reported


def test_a_german_noun_needs_a_tag_in_common(folder):
    page = "---\ntags: [{}]\n---\nDas ist der Grund, und die {} folgt.\n"
    folder.write(
        {
            "wiki/Rechnung.md": page.format("ust", "Regel"),
            "wiki/a.md": page.format("est", "Rechnung"),
            "wiki/b.md": page.format("ust", "Rechnung"),
        }
    )
    assert folder.found("unlinked-mention", fields="path") == ["wiki/b.md"]


def test_the_settings_widen_and_narrow(folder):
    folder.write({"kbcheck.toml": 'mentions = "all"\n'})
    assert mentioned(folder, "> we use redis", path="raw/a.md") == ["redis"]
    folder.write({"kbcheck.toml": 'mentions = "all"\nignore-terms = ["REDIS"]\n'})
    assert folder.findings("unlinked-mention") == []


def test_a_kb_topic_reports_every_mention_unless_told_otherwise(folder):
    folder.write({"topic.yaml": CONTRACT})
    assert mentioned(folder, "> the redis-cli 水槽", path="raw/a.md") == ["redis"]
    assert mentioned(folder, "我们的水槽很大", "水槽", path="raw/a.md") == ["水槽"]
    assert mentioned(folder, "An arc, an ARC.", "ARC", path="raw/a.md") == ["ARC"]
    folder.write({"kbcheck.toml": 'mentions = "likely"\n'})
    assert mentioned(folder, "> the redis-cli", path="raw/a.md") == []


@pytest.mark.parametrize(
    "text", ["这是**蜂王隔板**的", "蜂王隔板:: yes", "!蜂王隔板", "<p>蜂王隔板</p>", "蜂王隔板(注)"]
)
def test_no_link_is_offered_where_it_would_break_the_markup(folder, text):
    folder.write({"wiki/蜂王隔板.md": "一种板。\n", "wiki/a.md": text})
    assert folder.found("unlinked-mention", fields="fix") == [None]


@pytest.mark.parametrize(
    ("alias", "text"), [("SMART", "a smart idea"), ("May", "it may rain"), ("FOG NET", "a fog net")]
)
def test_an_alias_with_capitals_matches_only_so(folder, alias, text):
    assert mentioned(folder, f"Well, {text}.", extra=f"aliases: [{alias}]\n") == []
    assert mentioned(folder, f"Ask about {alias} now.", extra=f"aliases: [{alias}]\n") == [alias]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("crazing", "# Glaze cracks\n", ["glaze cracks"]),
        ("crazing", "# Glaze cracks\n\n# Causes\n", []),
        ("Fine lines", "# Glaze cracks\n", ["fine lines"]),
        ("crazing", "---\ntitle: Glaze cracks #7 and more\n---\n", []),
        ("crazing", '---\ntitle: "Glaze cracks" # a note\n---\n', ["glaze cracks"]),
    ],
)
def test_what_counts_as_a_title(folder, name, text, expected):
    folder.write({f"wiki/{name}.md": text})
    assert mentioned(folder, "It has glaze cracks, or fine lines.") == expected


@pytest.mark.parametrize(
    ("path", "text", "fix"),
    [
        ("Glaze cracks", "", "unsafe"),
        ("crazing", "---\ntitle: Glaze cracks\n---\n", "unsafe"),
        ("crazing", "# Glaze cracks\n", None),
        ("Raku", "", None),
    ],
)
def test_related_needs_a_phrase_that_the_article_declares(folder, path, text, fix):
    folder.write(
        {f"wiki/{path}.md": text, "wiki/a.md": "---\nrelated: []\n---\nIn Raku[1] ware, glaze\ncracks.\n"}
    )
    assert folder.found("unlinked-mention", fields="fix") == [fix]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("先说，分蜂，再取蜜。", ["分蜂"]),
        ("的分蜂和取蜜", ["分蜂"]),
        ("大部分蜂箱是木头的。", []),
        ("非人工育王", []),
        ("测量蜂箱内 CO2 浓度", []),
    ],
)
def test_a_short_run_of_ideographs_must_stand_as_a_word(folder, text, expected):
    assert mentioned(folder, text, extra="aliases: [分蜂, 人工育王, 箱内 CO2]\n") == expected


def test_a_type_in_unmarked_code_is_no_mention(folder):
    assert mentioned(folder, "It takes a Redis[] or a Redis() call.") == []


@pytest.mark.parametrize(
    ("article", "page", "text", "is_reported"),
    [
        ("Bees/Hives/top bar.md", "Bees/Hives/Kenyan.md", "It has a top bar.", True),
        ("Bees/Hives/top bar.md", "Bees/Honey/Comb.md", "Cut it from the top bar.", True),
        ("Bees/Hives/top bar.md", "Web/Layout.md", "Pin the top bar.", False),
        ("Bees/Hives/top bar.md", "Web/Layout.md", "Like a [[Skep]], it has a top bar.", True),
        ("Bees/Hives/Warre Hive.md", "Web/Layout.md", "Show the Warre Hive.", True),
        ("02 Permanent notes/top bar.md", "Web/Layout.md", "Pin the top bar.", True),
        ("top bar.md", "Web/Layout.md", "Pin the top bar.", True),
        ("top bar.md", "session-2026-03-04.md", "Glued a top bar.", False),
    ],
)
def test_among_notes_everyday_words_stay_in_their_subject(folder, article, page, text, is_reported):
    folder.write({article: "Wood.\n", "Bees/Hives/Skep.md": "Straw.\n", page: text})
    assert folder.found("unlinked-mention") == ([(page, article)] if is_reported else [])


def test_a_heading_below_the_prose_is_no_title(folder):
    text = "A line.\n" * 6 + "\n# Winter feed\n"
    folder.write({"wiki/syrup.md": text, "wiki/page.md": "Give the winter feed.\n"})
    assert folder.found("unlinked-mention") == []


@pytest.mark.parametrize(
    "text",
    [
        "**Generated:** in May, via Redis",
        "*Transcribed with Redis*",
        "- [[target2]] — a cache like Redis",
        "==== Set up with Redis ====",
    ],
)
def test_credits_glosses_and_foreign_headings_hold_no_mention(folder, text):
    assert mentioned(folder, f"Text.\n\n{text}\n") == []


def test_two_letters_are_too_few(folder):
    assert mentioned(folder, "Use an AI model.", title="AI") == []


def test_a_page_does_not_mention_its_namesake(folder):
    assert mentioned(folder, "It is a fog net.", title="Fog net", path="wiki/tools/Target.md") == []


def test_on_a_site_everyday_words_stay_in_their_folder(folder):
    pages = {"docs/faq/setup.md": "# Hive Setup\n", "docs/faq/a.md": "After hive setup.\n"}
    pages |= {"docs/use/b.md": "After hive setup.\n", "docs/use/c.md": "Read about Hive Setup.\n"}
    folder.write({"mkdocs.yml": "site_name: Bees\n", **pages})
    assert folder.found("unlinked-mention", fields=("path",)) == [("docs/faq/a.md",), ("docs/use/c.md",)]


def test_in_a_kb_topic_dots_do_not_end_the_frontmatter(folder):
    folder.write({"topic.yaml": CONTRACT})
    text = "---\ntitle: Page\n...\n# a Redis\nnote: a Redis\n---\nPlain.\n"
    assert mentioned(folder, text, path="wiki/concepts/page.md") == []


def test_a_dendron_note_is_mentioned_within_its_hierarchy(folder):
    text = "We saw the brood frames in the bee yard.\n"
    pages = {"yard.md": "---\ntitle: Bee yard\n---\n", "yard.frames.md": "---\ntitle: Brood frames\n---\n"}
    write_for(folder, "dendron", {**pages, "yard.visit.md": text, "films.review.md": text})
    assert folder.found("unlinked-mention") == [
        ("vault/films.review.md", "vault/yard.md"),
        ("vault/yard.visit.md", "vault/yard.frames.md"),
    ]


def test_a_heading_does_not_name_a_logseq_page(folder):
    write_for(
        folder,
        "logseq",
        {"Propolis.md": "# Definition\n- Glue.\n", "Hive.md": "- By the Definition, it is Propolis.\n"},
    )
    assert folder.found("unlinked-mention", fields="column") == [28]


@pytest.mark.parametrize(
    ("title", "alias", "saying", "reported"),
    [
        ("Hive body", "body", 10, 10),
        ("Hive body", "body", 11, 0),
        ("Hive body", "brood box", 11, 11),
        ("Kubernetes", "k8s", 11, 11),
        ("beekit", "beekit", 11, 11),
    ],
)
def test_a_word_that_is_only_an_alias_is_vocabulary_sooner(folder, title, alias, saying, reported):
    folder.write({f"wiki/p{n}.md": f"Mind the {alias} now.\n" if n < saying else "No.\n" for n in range(50)})
    folder.write({"wiki/target.md": f"---\ntitle: {title}\naliases: [{alias}]\n---\n"})
    assert len(folder.findings("unlinked-mention")) == reported


def test_a_common_alias_still_counts_with_a_capital(folder):
    folder.write({f"wiki/p{n}.md": "The smoker is lit.\n" if n < 11 else "No.\n" for n in range(50)})
    assert mentioned(folder, "A smoker, sold as Smoker.", extra="aliases: [smoker]\n") == ["Smoker"]


def test_a_staged_run_sees_an_alias_stop_being_vocabulary(repo):
    repo.write({f"wiki/p{n}.md": "Mind the body.\n" if n < 11 else "No.\n" for n in range(50)})
    repo.write({"wiki/target.md": "---\ntitle: Hive body\naliases: [body]\n---\n"})
    repo.commit()
    repo.write({"wiki/p0.md": "No.\n"})
    repo.stage()
    assert len(repo.json("--staged", "--select", "unlinked-mention")["findings"]) == 10


def test_a_command_is_not_mentioned_without_its_slash(folder):
    extra = 'aliases: ["/feed", "@orrin"]\n'
    assert mentioned(folder, "They feed at dusk.", extra=extra) == []
    assert mentioned(folder, "They feed at dusk, says orrin.", extra=extra) == ["orrin"]


INCIDENTAL = [
    ("Rustic", "Style: Warm & Rustic"),
    ("Rustic", "Filed as Rustic & Warm."),
    ("Pollen", "See the new Atlas of Pollen."),
    ("Pollen", "It is in the Pollen of Wales."),
    ("フレーム", "このフレームワークを使う。"),
    ("フレーム", "このキーフレームを使う。"),
    ("Fog net", "**Geladen:** 2026-03-04 (über Fog net)"),
    ("Fog net", "- [[fognet]]: Fog net"),
]


@pytest.mark.parametrize(("title", "text"), INCIDENTAL)
def test_part_of_a_name_or_of_a_label_is_no_mention(folder, title, text):
    assert mentioned(folder, f"Text.\n\n{text}\n", title) == []


@pytest.mark.parametrize(("title", "text"), INCIDENTAL)
def test_a_kb_topic_relates_an_incidental_mention_too(folder, title, text):
    folder.write({"topic.yaml": CONTRACT})
    assert mentioned(folder, f"Text.\n\n{text}\n", title, path="wiki/concepts/page.md") == [title]
    assert folder.found("unlinked-mention", fields="fix") == ["safe"]


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Redis", "We run DNS & Redis."),
        ("Redis", "We run a copy of Redis."),
        ("Redis", "Copies of Redis run here."),
        ("Redis", "We ask Redis of course."),
        ("フレーム", "このフレームを使う。"),
        ("フレーム", "ハチ・フレーム・ミツ"),
        ("Fog net", "**Update:** 2026-03-04 we hung a Fog net"),
        ("Fog net", "- [[dew]]: caught by a Fog net"),
    ],
)
def test_a_mention_beside_a_name_or_a_label_counts(folder, title, text):
    assert mentioned(folder, f"Text.\n\n{text}\n", title) == [title]


@pytest.mark.parametrize(
    ("head", "fixes"),
    [
        ("related: [dew]", ["unsafe"]),
        ("related: []", ["unsafe"]),
        ("related: [water.dew]", [None]),
        ("related: [dew, moisture, humidity]", [None]),
        ("id: page\nrelated: []", [None]),
        ("id: gear.page\nrelated: []", [None]),
        ("related: [gear.net]", []),
    ],
)
def test_a_list_of_ids_gets_no_link(folder, head, fixes):
    folder.write({"wiki/dew.md": "---\nid: water.dew\n---\nDrops.\n"})
    mentioned(folder, f"---\n{head}\n---\nWe hung a fog\nnet.\n", "Fog net", extra="id: gear.net\n")
    assert folder.found("unlinked-mention", fields="fix") == fixes


def test_an_original_mentions_no_page_of_its_translation(folder):
    pages = {"a.md": "We hung a Fog Net.\n", "b.md": "Text.\n", "net.md": "# 안개 그물\n"}
    folder.write({f"wiki/{name}": text for name, text in pages.items()})
    folder.write({f"wiki/en/{name}": text for name, text in (pages | {"net.md": "# Fog Net\n"}).items()})
    assert folder.found("unlinked-mention", fields="path") == ["wiki/en/a.md"]


def test_a_word_in_a_broken_links_address_is_no_mention(folder):
    assert mentioned(folder, "See [it](Stores%20(Redis)\n") == []
    assert mentioned(folder, "See [it](Stores.md), the store (Redis)\n") == ["Redis"]


def test_an_empty_related_list_is_filled_like_its_neighbours(folder):
    folder.write({"wiki/dew.md": "---\nrelated: [page]\n---\nDrops.\n"})
    mentioned(folder, "---\nrelated: []\n---\nWe hung a fog\nnet.\n", "Fog net")
    folder.run("--fix", "--unsafe-fixes")
    assert 'related: ["target"]\n' in folder.read("wiki/page.md")


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("[[Neap tides: spring tides]]", []),
        ("[a](gone/target.md)", []),
        ("[[Ebb tides]]", ["Neap tides: spring tides"]),
    ],
)
def test_a_dead_link_that_spells_the_articles_name_is_the_only_fault(folder, link, expected):
    text = f"See {link}.\n\nIt follows from Neap tides: spring tides in most harbours."
    assert mentioned(folder, text, "Neap tides: spring tides") == expected


@pytest.mark.parametrize("rival", ["wiki/a/target.md", "wiki/z/target.md"])
def test_an_ambiguous_link_counts_for_each_page_that_it_may_mean(folder, rival):
    folder.write({rival: "Text.\n"})
    assert mentioned(folder, "See [[target]]. We use Redis here.") == []
    assert folder.found("ambiguous-link", fields="path") == ["wiki/page.md"]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("wiki/Barrel stave.md", "Each oak barrel stave is bent.", []),
        ("wiki/barrel-stave.md", "Each oak barrel\nstave is bent.", []),
        ("wiki/summaries/White oak.md", "Each white oak barrel is tight.", []),
        ("wiki/Barrel stave.md", "Each oak barrel has them.", ["oak barrel"]),
        ("wiki/Barrel stave.md", "Each oak barrel staves off decay.", ["oak barrel"]),
    ],
)
def test_a_term_that_overlaps_the_pages_own_name_is_part_of_a_longer_one(folder, path, text, expected):
    assert mentioned(folder, text, "Oak barrel", path) == expected


def test_on_a_site_a_title_of_one_word_is_an_everyday_word(folder):
    pages = {"docs/pages.md": "# Pages\nText.\n", "docs/bundles.md": "# Page bundles\nText.\n"}
    folder.write(
        {"mkdocs.yml": "site_name: A\n", **pages, "docs/a.md": "Serve it with Pages, in page bundles.\n"}
    )
    assert folder.found("unlinked-mention", fields="subject") == ["docs/bundles.md"]
