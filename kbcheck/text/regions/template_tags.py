"""The tags of site generators and outliners: pairs that hold code or a comment, and those that bring in content."""

import re
from collections.abc import Iterator

from kbcheck.text.patterns import pattern

_CODE_NAME = r"highlight|code(?:[-_]?(?:block|toggle))?|sourcecode|mermaid|katex|math|plantuml"
_TEMPLATE_TAG = pattern(
    rf"\{{(?:%-?|\{{[<%])\s{{0,9}}(end|/ ?)?({_CODE_NAME}|comment)(?![\w-])[^{{}}]{{0,500}}(?<!/)[>%]\}}\}}?"
)
_ORG_TAG = pattern(r"#\+(?i:(?:BEGIN|(END))_(SRC|QUERY|EXAMPLE|EXPORT|COMMENT))\b")
_CALLOUTS = "note|tip|info|warning|danger|caution|important|details|success|code-group|raw|v-pre"
# Each starts with a literal, which is quick to find, and the first item is a character that it needs.
_INCLUSIONS = (
    ("{", pattern(r"\{(?:!.{1,300}!\}|%-?\s{0,9}(?:include|render|for\b)|\{ ?#(?:rustdoc_)?include\b)")),
    ("{", pattern(r"\{\{[<%] {0,9}+(?!/|(?:rel)?ref\b)")),
    ("<", pattern(r"<(?<=--8<)--")),
    ("<", pattern(r"""import (?<![^\n\0]import ).{1,300} from ["'](?:\.|@site/|.{1,300}\.mdx?["'])""")),
    (":", pattern(rf":(?:(?<=\[\[include:)|(?<![^\s\0]:):: ++(?!(?i:{_CALLOUTS})\b)\w)")),
)
_INCLUDING_COMMENT = pattern(r"<!--\s{0,9}@include:")


def paired_tags(text: str, body_start: int) -> Iterator[tuple[int, int, bool]]:
    """From each opening tag to the next that closes it: start, end, and whether that is code, not a comment."""
    next_closing: dict[str, int] = {}
    for tag in reversed(_tags(text, body_start)):
        name = tag[2].lower()
        if tag[1]:
            next_closing[name] = tag.end()
        elif name in next_closing:
            yield tag.start(), next_closing[name], name != "comment"


def _tags(text: str, body_start: int) -> list[re.Match[str]]:
    return [
        *(_TEMPLATE_TAG.finditer(text, body_start) if "{" in text else ()),
        *(_ORG_TAG.finditer(text, body_start) if "+" in text and "_" in text else ()),
    ]


def includes_content(visible: str, body_start: int) -> bool:
    """Whether there is an include directive, a shortcode, an imported partial or a `:::` block of generated text."""
    return any(needed in visible and shape.search(visible, body_start) for needed, shape in _INCLUSIONS)


def is_including_comment(text: str, start: int) -> bool:
    return bool(_INCLUDING_COMMENT.match(text, start))
