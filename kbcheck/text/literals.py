"""Finding many fixed strings in one pass, with a native automaton where one is installed."""

from collections.abc import Callable, Iterable

Finder = Callable[[str], Iterable[tuple[int, str]]]
"""Every occurrence in a text, overlapping ones too: the offset of its last character, and the literal."""


def finder(literals: Iterable[str]) -> Finder:
    try:
        from ahocorasick import Automaton
    except ImportError:
        return _pure_finder(literals)
    automaton = Automaton()
    for literal in literals:
        automaton.add_word(literal, literal)
    automaton.make_automaton()
    return automaton.iter if len(automaton) else lambda _: ()


def _pure_finder(literals: Iterable[str]) -> Finder:
    from ahocorapy.keywordtree import KeywordTree

    tree = KeywordTree()
    for literal in literals:
        tree.add(literal)
    tree.finalize()
    return lambda text: ((start + len(literal) - 1, literal) for literal, start in tree.search_all(text))
