"""What each character is, and what it folds to."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

# A character's class is one byte. Plain letters and digits are their own folded ASCII code,
# separators lie below those, and characters that need a closer look lie above.
(SPACE, SYMBOL, LINE, RETURN, PARAGRAPH, COMMA, SEMICOLON, DOT, EXCLAMATION, QUESTION, COLON,
 OPEN, CLOSE, MINUS, DASH, PLUS, SLASH) = range(17)  # fmt: skip
FIRST_WORD_CLASS = ord("0")
FIRST_LETTER_CLASS = ord("a")
COMPLEX, MARK, GREEK, GREEK_MARK = range(128, 132)
_UNSEEN = 255

_SEPARATORS = {
    character: kind
    for kind, characters in {
        LINE: "\n\v\f\x85\u2028",
        RETURN: "\r",
        PARAGRAPH: "\u2029",
        COMMA: ",、",
        SEMICOLON: ";",
        DOT: ".",
        EXCLAMATION: "!。",
        QUESTION: "?",
        COLON: ":",
        OPEN: "([{",
        CLOSE: ")]}",
        MINUS: "-‐−–",
        DASH: "—‒",
        PLUS: "+",
        SLASH: "/",
    }.items()
    for character in characters
}
_SOFT_HYPHEN_AND_JOINERS = "\xad\u200c\u200d\u2060"

# Filled on first sight, since classifying all of Unicode would slow every start.
_CLASSES = np.full(0x110000, _UNSEEN, np.uint8)


def classify(text: str) -> NDArray[np.uint8]:
    """The class of every character."""
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    classes = _CLASSES.take(points, mode="clip")
    if classes.max(initial=0) == _UNSEEN:
        for point in np.flatnonzero(np.bincount(points[classes == _UNSEEN])).tolist():
            _CLASSES[point] = _class_of(chr(point))
        classes = _CLASSES.take(points)
    return classes


def _class_of(character: str) -> int:
    base = unicodedata.normalize("NFKD", character)[0]
    if unicodedata.category(character)[0] == "M" or character in _SOFT_HYPHEN_AND_JOINERS:
        return SYMBOL if "VARIATION" in unicodedata.name(character, "") else MARK
    if not _is_word_character(character):
        return (
            SPACE if base.isspace() and base not in _SEPARATORS else _SEPARATORS.get(base, SYMBOL)
        )
    if unicodedata.name(base, "").startswith("GREEK"):
        return GREEK
    folded = fold_character(character)
    is_plain = len(folded) == 1 and folded.isascii() and character not in "ñÑ"
    return ord(folded) if is_plain else COMPLEX


def _is_word_character(character: str) -> bool:
    category = unicodedata.category(character)
    is_apostrophe = "\u02b9" <= character <= "\u02ff"  # Unicode counts these as letters.
    return (category[0] == "L" and not is_apostrophe) or category == "Nl" or character.isdigit()


def fold_character(character: str) -> str:
    """Lower case without accents. Letters of other scripts stay in their script."""
    if not (_is_word_character(character) or unicodedata.category(character)[0] == "M"):
        return ""
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return "".join(map(_fold_part, parts))


def _fold_part(part: str) -> str:
    if part.isascii():
        return part if part.isalnum() else ""
    if "\u0300" <= part <= "\u036f":
        return ""
    if unicodedata.name(part, "").startswith("LATIN"):
        from unidecode import unidecode

        return "".join(filter(str.isalnum, unidecode(part).lower())) or part
    return part
