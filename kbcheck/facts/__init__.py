"""Phone numbers, IBANs, dates and other values that a page states, checked and labelled. Pure."""

from kbcheck.facts.fact import KIND_NAMES, Fact
from kbcheck.facts.labels import Label, label_facts
from kbcheck.facts.scan import find_facts, find_invalid

__all__ = ["KIND_NAMES", "Fact", "Label", "find_facts", "find_invalid", "label_facts"]
