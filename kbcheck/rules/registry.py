"""Every rule, in the order of the manual."""

from kbcheck.rules.base.rule import Rule
from kbcheck.rules.conventions.page_schema import PageSchema
from kbcheck.rules.conventions.page_shape import PageShape
from kbcheck.rules.conventions.protected_file import ProtectedFile
from kbcheck.rules.conventions.unlogged_change import UnloggedChange
from kbcheck.rules.damage.dead_footnote import DeadFootnote
from kbcheck.rules.damage.empty_page import EmptyPage
from kbcheck.rules.damage.garbled_text import GarbledText
from kbcheck.rules.damage.lost_content import LostContent
from kbcheck.rules.damage.page_date import PageDate
from kbcheck.rules.damage.stray_frontmatter import StrayFrontmatter
from kbcheck.rules.damage.tool_residue import ToolResidue
from kbcheck.rules.files.invalid_frontmatter import InvalidFrontmatter
from kbcheck.rules.files.relaxed_check import RelaxedCheck
from kbcheck.rules.files.unreadable import Unreadable
from kbcheck.rules.files.unused_ignore import UnusedIgnore
from kbcheck.rules.kb.criterion_missing import CriterionMissing
from kbcheck.rules.kb.hidden_frontmatter import HiddenFrontmatter
from kbcheck.rules.kb.invalid_key import InvalidKey
from kbcheck.rules.kb.invalid_settings import InvalidSettings
from kbcheck.rules.kb.key_conflict import KeyConflict
from kbcheck.rules.kb.link_to_quarantined import LinkToQuarantined
from kbcheck.rules.kb.missing_key import MissingKey
from kbcheck.rules.kb.off_topic_kept import OffTopicKept
from kbcheck.rules.kb.pending_review import PendingReview
from kbcheck.rules.kb.renamed_document import RenamedDocument
from kbcheck.rules.kb.stale_judgment import StaleJudgment
from kbcheck.rules.kb.state_log import StateLog
from kbcheck.rules.kb.topic_setup import TopicSetup
from kbcheck.rules.kb.unclassified import Unclassified
from kbcheck.rules.links.ambiguous_link import AmbiguousLink
from kbcheck.rules.links.dead_anchor import DeadAnchor
from kbcheck.rules.links.dead_link import DeadLink
from kbcheck.rules.links.shifted_link import ShiftedLink
from kbcheck.rules.links.table_pipe import TablePipe
from kbcheck.rules.links.unquoted_link import UnquotedLink
from kbcheck.rules.markup.conflict_marker import ConflictMarker
from kbcheck.rules.markup.malformed_link import MalformedLink
from kbcheck.rules.markup.unclosed_fence import UnclosedFence
from kbcheck.rules.packs.private_link import PrivateLink
from kbcheck.rules.packs.stale_pack import StalePack
from kbcheck.rules.prose.invalid_fact import InvalidFact
from kbcheck.rules.prose.unlinked_mention import UnlinkedMention
from kbcheck.rules.sources.misquotation import Misquotation
from kbcheck.rules.sources.missing_source import MissingSource
from kbcheck.rules.sources.outdated_article import OutdatedArticle
from kbcheck.rules.sources.source_changed import SourceChanged
from kbcheck.rules.sources.uningested_source import UningestedSource
from kbcheck.rules.structure.alias_collision import AliasCollision
from kbcheck.rules.structure.duplicate_document import DuplicateDocument
from kbcheck.rules.structure.duplicate_title import DuplicateTitle
from kbcheck.rules.structure.orphan import Orphan
from kbcheck.rules.structure.unindexed_page import UnindexedPage

_RULES: tuple[Rule, ...] = (
    Unclassified(),
    StaleJudgment(),
    RenamedDocument(),
    KeyConflict(),
    UnlinkedMention(),
    InvalidFact(),
    DeadLink(),
    MissingSource(),
    DeadAnchor(),
    AmbiguousLink(),
    ShiftedLink(),
    LinkToQuarantined(),
    TablePipe(),
    UnquotedLink(),
    MalformedLink(),
    ConflictMarker(),
    UnclosedFence(),
    ToolResidue(),
    GarbledText(),
    StrayFrontmatter(),
    EmptyPage(),
    DeadFootnote(),
    PageDate(),
    InvalidFrontmatter(),
    Unreadable(),
    HiddenFrontmatter(),
    InvalidSettings(),
    StateLog(),
    InvalidKey(),
    MissingKey(),
    PageSchema(),
    PageShape(),
    ProtectedFile(),
    UnloggedChange(),
    LostContent(),
    Misquotation(),
    OutdatedArticle(),
    SourceChanged(),
    UningestedSource(),
    UnindexedPage(),
    Orphan(),
    DuplicateDocument(),
    DuplicateTitle(),
    AliasCollision(),
    OffTopicKept(),
    CriterionMissing(),
    TopicSetup(),
    PendingReview(),
    PrivateLink(),
    StalePack(),
    RelaxedCheck(),
    UnusedIgnore(),
)
RULES = {rule.name: rule for rule in _RULES}
