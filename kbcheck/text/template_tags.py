"""The tags of site generators and outliners: pairs that hold code or a comment, and those that bring in content."""

from collections.abc import Iterator

from kbcheck.text.patterns import pattern

_CODE_NAME = r"highlight|code(?:[-_]?(?:block|toggle))?|sourcecode|mermaid|katex|math|plantuml"
_TAG = pattern(
    rf"\{{%-?\s{{0,9}}(end)?({_CODE_NAME}|comment)(?![\w-])[^{{}}]{{0,500}}%\}}"
    rf"|\{{\{{[<%]\s{{0,9}}(/ ?)?({_CODE_NAME}|comment)(?![\w-])[^{{}}]{{0,500}}(?<!/)[>%]\}}\}}"
    r"|#\+(?i:BEGIN|(END))_((?i:SRC|QUERY|EXAMPLE|EXPORT|COMMENT))\b"
)
_CALLOUTS = "note|tip|info|warning|danger|caution|important|details|success|code-group|raw|v-pre"
_INCLUSION = pattern(
    r"--8<--|\{!.{1,300}!\}|\[\[include:|\{\{ ?#(?:rustdoc_)?include\b"
    r"|\{%-?\s{0,9}(?:include|render|for\b)"
    r"|\{\{[<%] {0,9}+(?!/|(?:rel)?ref\b)"
    r"""|\nimport [^\n]{1,300} from ["'](?:\.|@site/|[^\n]{1,300}\.mdx?["'])"""
    rf"|\n {{0,40}}::: ++(?!(?i:{_CALLOUTS})\b)\w"
)
_INCLUDING_COMMENT = pattern(r"<!--\s{0,9}@include:")


def paired_tags(text: str, body_start: int) -> Iterator[tuple[int, int, bool]]:
    """From each opening tag to the next that closes it: start, end, and whether that is code, not a comment."""
    if "{%" not in text and "{{" not in text and "#+" not in text:
        return
    next_closing: dict[str, int] = {}
    for tag in reversed(list(_TAG.finditer(text, body_start))):
        name = (tag[2] or tag[4] or tag[6]).lower()
        if tag[1] or tag[3] or tag[5]:
            next_closing[name] = tag.end()
        elif name in next_closing:
            yield tag.start(), next_closing[name], name != "comment"


def includes_content(visible: str) -> bool:
    """Whether there is an include directive, a shortcode, an imported partial or a `:::` block of generated text."""
    # The pattern is slow, as it has no first character to look for.
    has_marks = "{" in visible or any(mark in visible for mark in ("8<", ":::", "import ", "[include:"))
    # A block of code has blanked the LF that starts the next line.
    return has_marks and bool(_INCLUSION.search("\n" + visible.replace("\0", "\n")))


def is_including_comment(text: str, start: int) -> bool:
    return bool(_INCLUDING_COMMENT.match(text, start))
