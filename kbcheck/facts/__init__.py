"""Phone numbers, IBANs, dates and other values that a page states, checked and labelled. Pure.

A value that passes its check is a fact. One that fails is reported only if the page claims that it is of that kind,
by a cue word shortly before it on its line, a link's scheme or an unmistakable shape, and if it is no placeholder.
Valid international phone numbers, email addresses, IBANs and Eircodes are facts even without a claim.
"""

from kbcheck.facts.fact import KIND_NAMES, Fact
from kbcheck.facts.labels import Label, label_facts
from kbcheck.facts.scan import find_facts, find_invalid

__all__ = ["KIND_NAMES", "Fact", "Label", "find_facts", "find_invalid", "label_facts"]
