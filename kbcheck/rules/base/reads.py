"""What a rule may say that it reads.

From these the engine derives what must be parsed, which documents a change can reach, and what the base of a
change could not evaluate. A question that the rule has not declared raises an error. A name that `engine/reach.py`
does not follow has every page checked on every change, which is slow and never wrong.
"""

TEXT = "the page's text"
FRONTMATTER = "the values in the page's frontmatter"
LINKS = "where the page's links lead, and the outlines of those pages"
BACKLINKS = "the pages that link here, and their outlines"
TWINS = "the pages with the same body"
MARKS = "the pages that share a mark with it, such as its title's"
INDEX = "the hubs that the index reaches"
SOURCES = "the bytes of the sources that the page cites or links to"
TERMS = "the articles that have a title or alias"
MENTIONS = "the titles and aliases that the page's prose holds"
ROW = "the page's row in kb's log, if it has one"
LOG = "kb's log, without which the rule cannot run"
REVIEWS = "the page's links that a person rejected in kb's review"
SETTINGS = "the values in topic.yaml"
TOPIC = "any file of the topic, and any that the page links to"
REPOSITORY = "any file of the repository"
CHANGE = "the base of the change under check, without which the rule cannot run"
ANY_CHANGE = "the base and the date of the change under check, if there is one"
ADVICE = "history and the rest of the vault, for its help and fixes alone"
FINDINGS = "the other rules' findings on the page"

ANYTHING = (
    TEXT,
    FRONTMATTER,
    LINKS,
    BACKLINKS,
    TWINS,
    MARKS,
    INDEX,
    SOURCES,
    TERMS,
    MENTIONS,
    ROW,
    REVIEWS,
    SETTINGS,
    TOPIC,
    REPOSITORY,
    ADVICE,
)
"""For a rule that does not say: every change then checks all its pages, which is slow and never wrong."""
