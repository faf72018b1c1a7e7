"""Which stemmer suits a word: its script tells, except for Latin, where the page's small words do."""

from collections.abc import Iterable
from unicodedata import name

ENGLISH = "en"
"""Also the language of a page that shows no other."""

STEMMER_NAMES = {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "es": "spanish", "fi": "finnish", "fr": "french", "hi": "hindi",
    "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian", "lt": "lithuanian",
    "nl": "dutch", "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian",
    "sv": "swedish", "ta": "tamil", "tr": "turkish",
}  # fmt: skip

_SMALL_WORDS = {
    "en": "the a an and are as at be but by for from has have in into is it its of on or that their this to was "
    "were will with what which who how why when where not do does did can than then there these those they we you "
    "your our i my s",
    "de": "der die das den dem des ein eine einer eines einem einen und oder ist sind wird werden von vom zu zur "
    "zum mit für auf bei nach aus im in an als auch nicht sich über durch wie was wer wann wo warum welche ich es",
    "fr": "le la les un une des du de d l et ou est sont dans pour par sur avec au aux ce cette qui que quel quelle "
    "comment ne pas en il elle à",
    "es": "el la los las un una unos del de y o es son en para por con al que qué cómo cuál se su sus no como más a",
    "pt": "o a os as um uma do da dos das de e ou é são em no na nos nas para por com ao que qual se seu sua não "
    "como mais",
    "it": "il lo la i gli le un una del della dei delle di e o è sono in nel nella per con che come non si da al a",
    "nl": "de het een en of is zijn wordt worden van voor met op in aan bij uit naar dat die niet ook wat hoe te",
    "sv": "och att det som en ett är av för med till på den inte har om från vad hur i de",
}
_RUSSIAN_SMALL_WORDS = (
    "и в во на с со к по о об от из у за для что как это кто где когда почему ли не а но или такое"
)
_STOP_WORDS = {language: frozenset(words.split()) for language, words in _SMALL_WORDS.items()}
_SPEAKERS = {language: frozenset(map(str.encode, words)) for language, words in _STOP_WORDS.items()}
_DECLARABLE = frozenset((*_SMALL_WORDS, "ca", "da", "fi", "hu", "id", "lt", "no", "ro", "tr"))
_BY_SCRIPT = {
    "CYRILLIC": "ru",
    "GREEK": "el",
    "ARABIC": "ar",
    "DEVANAGARI": "hi",
    "TAMIL": "ta",
    "ARMENIAN": "hy",
}


def language_of(declared: str, words: Iterable[bytes]) -> str:
    """The language of a page's Latin words. `declared` is a tag such as `de-AT`, or anything else."""
    if (code := declared.lower().replace("_", "-").partition("-")[0]) in _DECLARABLE:
        return code
    distinct = set(words)
    return max(_SPEAKERS, key=lambda language: len(_SPEAKERS[language] & distinct))


def language_by_script(word: str) -> str | None:
    """None for Latin letters and digits, and empty for a script that has no stemmer."""
    if word[0] < "\u0250":
        return None
    script = name(word[0], "").partition(" ")[0]
    return None if script == "LATIN" else _BY_SCRIPT.get(script, "")


def stop_words(language: str) -> frozenset[str]:
    """What a query can do without, where most pages are in this language."""
    return _STOP_WORDS[ENGLISH].union(_STOP_WORDS.get(language, ()), _RUSSIAN_SMALL_WORDS.split())
