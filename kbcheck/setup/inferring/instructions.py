"""What a wiki's instruction files say against a rule that its pages seem to follow, or for it."""

import re
from collections.abc import Iterator

from kbcheck.pages.roles import SOURCE, PagePath
from kbcheck.setup.inferring.survey import Survey
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text.decoding import decode
from kbcheck.text.patterns import pattern
from kbcheck.topics.topic import Topic

_FILE = pattern(
    r"(?i)(?:.*/)?_?(?:wiki[-_])?(?:claude|agents?|gemini|qwen|codex|schema|conventions|contributing)\.md"
    r"|(?:.*/)?_?schema/[^/]+"
)
_OPTIONAL = (
    r"(?:optional|opcional|opzional|optionnel|facultati|необязател|опциональн|可[选選]|選填|选填|任意|선택"
    r"|conditional|auto-?(?:populated|filled|updated|computed)|자동|自[动動])"
)
_REQUIRED = r"(?:required|mandatory|must|pflicht|obligat|obrigat|обязател|必填|必须|必須|필수)"
_STATUS = pattern(rf"(?i)({_OPTIONAL}|not required)|{_REQUIRED}")
_KEY = pattern(r"[\w-]+")
_DESCRIBED_KEY = pattern(r"(?m)(?:^|`)(title|type|tags|sources|created|updated)[:`]")
_LEADING_KEY = pattern(r"[-*|`\s]*([\w-]+)[*`\s]*[:：|(（—–-]")
_LIST_AFTER = pattern(rf"(?i){_OPTIONAL}[^:：.;|,)]{{0,30}}[:：]([^.;。；|]*)")
_KEYS_BEFORE = pattern(
    rf"(?i)(?<![\w-])([\w-]+)[*`]* ?(?:[(（]|[是为為] ?){_OPTIONAL}"
    rf"|(?:\A|[.;] )([^.;]{{1,200}}?) (?:is|are) {_OPTIONAL}"
)


class Instructions:
    def __init__(self, survey: Survey, topic: Topic) -> None:
        tree, catalog = survey.vault.tree, survey.vault.catalog
        paths = [
            path
            for path in tree.paths
            if is_markdown(path)
            and _FILE.fullmatch(path)
            and (topic.root.startswith(folder_of(path)) or catalog.topic_of(path) is topic)
        ]
        self._texts = [decode(tree.read_or_empty(path)) for path in paths if not _is_content(survey, path)]
        self.optional_keys = {key for text in self._texts for key in _optional_keys(text)}
        self._words = {word for text in self._texts for word in _KEY.findall(text)}

    def leaves_out(self, key: str) -> bool:
        """Whether they describe the frontmatter, and this key is no part of it."""
        is_described = any(len(set(_DESCRIBED_KEY.findall(text))) > 2 for text in self._texts)
        return is_described and key not in self._words

    def names_style(self, style: str) -> bool:
        """Such as `kebab-case`, however its two words are joined."""
        name = re.compile(re.sub("[-_]", "[-_ ]?", style), re.IGNORECASE)
        return any(map(name.search, self._texts))


def _is_content(survey: Survey, path: str) -> bool:
    """An article on Claude, or the instructions of a repository that is kept as a source."""
    topic = survey.vault.catalog.topic_of(path)
    is_source = topic is not None and topic.role_of(path) == SOURCE
    return is_source or PagePath(path).is_on_a_subject


def _optional_keys(text: str) -> Iterator[str]:
    """And other words, which do no harm. A line's own word counts before that of the heading above it."""
    is_under_optional = is_in_code = False
    for line in text.splitlines():
        statuses = [bool(found[1]) for found in _STATUS.finditer(line)]
        if line.lstrip().startswith("```"):
            is_in_code = not is_in_code
        elif line.startswith("#") and (statuses or not is_in_code):
            is_under_optional = bool(statuses) and all(statuses)
        elif (leading := _LEADING_KEY.match(line)) and (statuses[0] if statuses else is_under_optional):
            yield leading[1]
        if any(statuses):
            for found in _LIST_AFTER.finditer(line):
                yield from _KEY.findall(_STATUS.split(found[1])[0])
            for found in _KEYS_BEFORE.finditer(line):
                yield from _KEY.findall(found[1] or _STATUS.split(found[2])[-1])
