"""Files that cannot be read, or not as their authors meant."""

from collections.abc import Iterator

from kbcheck.pages.roles import HUB, is_template
from kbcheck.rules.base.actions import Fix, Replace
from kbcheck.rules.base.finding import ERROR, WARNING, Finding, Rule, shortened
from kbcheck.rules.base.page import Family, Page
from kbcheck.rules.examples import KB_TOPIC

INVALID_FRONTMATTER = Rule(
    "invalid-frontmatter",
    ERROR,
    "The frontmatter is not valid YAML, or is not closed.",
    "Editors and kb ignore a block that does not parse, so the page loses its title, aliases and every other "
    "key. The usual cause is an unquoted `: ` in a value. The body's links and facts are still checked. A kb "
    "topic is held to kb's parser, which also refuses `?` in an unquoted item inside brackets.",
    bad={"wiki/Swarm.md": "---\ntitle: Swarms: causes and cures\n---\n"},
    good={"wiki/Swarm.md": '---\ntitle: "Swarms: causes and cures"\n---\n'},
    fix="Unsafe: quotes a value that holds a colon, or a row of bare links, if the block then parses.",
)
UNREADABLE = Rule(
    "unreadable",
    ERROR,
    "A file cannot be read as UTF-8 text, or is past a limit.",
    "A file that is not read is not checked, and that should never pass in silence. The message names the "
    "cause: permissions, another encoding, a Git LFS pointer, a symlink that leaves the repository, or size. A "
    "file with only some bytes that are not UTF-8 is still checked.",
    bad={"wiki/Hive.md": "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 120\n"},
    good={"wiki/Hive.md": "# Hive\n"},
)
HIDDEN_FRONTMATTER = Rule(
    "hidden-frontmatter",
    WARNING,
    "A byte order mark, blank line or stray space hides the frontmatter from kb.",
    "kb sees a block only if the file's first bytes are `---` and its fences stand alone. Otherwise it misses "
    "`locked`, and writes a second block in front of the first. kbcheck still reads the block. In kb topics only.",
    bad={**KB_TOPIC, "raw/notes.md": "\n---\nlocked: true\n---\nField notes.\n"},
    good={"raw/notes.md": "---\nlocked: true\n---\nField notes.\n"},
)


def check_page(page: Page) -> Iterator[Finding]:
    for kind, span, message, remedy, _, _, repair in page.record.problems:
        if kind == "unreadable":
            # Stray bytes in a capture came with it.
            capped = bool(page.record.body_hash) and page.is_captured(span[0])
            severity = WARNING if capped else ERROR
            yield Finding(
                UNREADABLE.name,
                severity,
                page.path,
                span,
                f"cannot be read: {message}",
                remedy,
                is_capped=capped,
            )
        elif kind == "frontmatter" and not _is_kb_template(page):
            yield Finding(
                INVALID_FRONTMATTER.name,
                ERROR,
                page.path,
                span,
                f"the frontmatter does not parse: {shortened(message, 200)}",
                "put the value in quotes" if repair else "correct the YAML; until then every key is ignored",
                fixes=(Fix(Replace(repair), is_safe=False),) if repair else (),
            )
        elif kind == "hidden":
            remedy = "save the file as UTF-8 without a BOM" if "order mark" in message else "remove it"
            yield Finding(
                HIDDEN_FRONTMATTER.name,
                WARNING,
                page.path,
                span,
                f"{message} hides the frontmatter from kb",
                remedy,
            )


def _is_kb_template(page: Page) -> bool:
    """kb checks a template's links, and not its `created: {{date}}`."""
    return page.topic.is_kb and page.record.role == HUB and is_template(page.topic.relative(page.path))


FAMILY = Family((INVALID_FRONTMATTER, UNREADABLE, HIDDEN_FRONTMATTER), check_page)
