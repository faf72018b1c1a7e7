"""The rules that a wiki states for itself, in files such as `AGENTS.md` and in its templates."""

import re
from posixpath import basename

from kbcheck.pages.roles import SOURCE, PagePath
from kbcheck.pages.vocabulary import AGENT_PAGES, RULE_PAGES, TEMPLATES
from kbcheck.setup.inferring.stated_keys import StatedKeys
from kbcheck.setup.inferring.survey import Survey
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text.decoding import decode
from kbcheck.text.patterns import pattern
from kbcheck.topics.topic import Topic

_WORD = pattern(r"[^\W_]+")
_STYLE = pattern(r"(?i)(kebab|snake)(?:[-_ ]?case)?(?![a-z])|(title|pascal|camel|sentence)[-_ ]?case")
_CLAUSE_END = pattern(r"[.;!?](?:\s|\Z)|[\n。；]")
_PROTECTED = pattern(
    r"(?i)imm?ut[aá]|inmuta|immuable|read[- ]?only|append|never (?:edit|modif|chang)|unveränder|anhäng"
    r"|неизмен|только добав|不可[变變]|只[读讀]|追加|불변|추가"
)
_EXCEPTION = pattern(r"(?i)\b(?:except|unless|außer|salvo|excepto|sauf|кроме)\b|除了|除非|예외")
_REWRITING = pattern(
    r"(?i)\b(?:edit|modify|delete|remove|rewrite|overwrite|merg(?:e|ing)|trim|truncate|prune|rotate|compact)\b"
    r"|修改|删除|수정|삭제"
)
_DENIAL = pattern(r"(?i)\b(?:never|not?|cannot|without)\b|n['’]t\b|[不勿禁않금]|없")


class Instructions:
    def __init__(self, survey: Survey, topic: Topic) -> None:
        tree = survey.vault.tree
        texts = [decode(tree.read_or_empty(path)) for path in tree.paths if _instructs(survey, topic, path)]
        self._text = "\n".join(text.replace("\r\n", "\n") for text in texts)
        self.keys = StatedKeys(self._text)

    def name_styles(self, folder: str) -> set[str]:
        """The styles of file names, such as `kebab`, on the lines that name the folder, or else on any."""
        lines = [line for line in self._text.splitlines() if _STYLE.search(line)]
        # `entities/` is also meant by `Entity pages`.
        stem = re.sub(r"(?:ie|e)?s\Z", "", basename(folder.rstrip("/")).lower())
        own = [line for line in lines if stem and stem in line.lower()]
        return {(found[1] or found[2]).lower() for line in own or lines for found in _STYLE.finditer(line)}

    def protects(self, name: str) -> bool | None:
        """Whether they call a folder or log immutable or append-only, and allow no edit. None if they never name it."""
        named = re.compile(rf"(?<![\w-]){re.escape(name)}", re.IGNORECASE)
        lines = [line for line in self._text.splitlines() if named.search(line)]
        if not lines:
            return None
        clauses = (clause for line in lines for clause in _CLAUSE_END.split(line) if named.search(clause))
        allows_edits = any(_REWRITING.search(clause) and not _DENIAL.search(clause) for clause in clauses)
        rules = list(filter(_PROTECTED.search, lines))
        return bool(rules) and not allows_edits and not any(map(_EXCEPTION.search, rules))


def _instructs(survey: Survey, topic: Topic, path: str) -> bool:
    """Whether the file gives rules for the topic. An article on Claude does not, nor does a captured `AGENTS.md`."""
    if not is_markdown(path):
        return False
    page, owner = PagePath(path), survey.vault.catalog.topic_of(path)
    words = _WORD.findall(" ".join((*page.folders[-1:], page.stem)).lower())
    is_named_so = page.stem.upper() in AGENT_PAGES or any(word in RULE_PAGES for word in words)
    if not (is_named_so or TEMPLATES in page.kinds) or page.is_on_a_subject:
        return False
    is_source = owner is not None and owner.role_of(path) == SOURCE
    return not is_source and (owner in (topic, None) or topic.root.startswith(folder_of(path)))
