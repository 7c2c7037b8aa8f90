"""A sentence as a row of parts: values, noun phrases with their heads, and what joins them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from baselines.tasks.clinkart.tokens import Sentence
from baselines.tasks.clinkart.values import Value, find_values
from baselines.tasks.clinkart.wordlists import NOUNS, Word, WordLists

LINE_BREAK = "¶"
_LONGEST_PHRASE = 8
_SKIPPED = frozenset({"adverb", "determiner", "intensifier", "approximator"})
_NEVER_LAST = frozenset({"and", "of", "for", "to", "with"})
_QUOTES = frozenset("’‘'\"“”«»®")
_SAME_MARKS = {"[": "(", "]": ")", "=": ":", "–": "-"}
# The lowest rank heads a phrase. Unlisted words have the rank of their shape.
_HEAD_RANKS = {"head": 0, "carrier": 4, "adjective": 5, "locative": 5, "code": 5, "modifier": 6}
_OPEN = NOUNS | {"modifier", "code", "acronym", "testlike", "adjective", "locative", "word"}
_NAMING = frozenset(
    {"testlike", "germ", "test", "exam", "measure", "dimension", "finding", "sign", "change"}
)


class Part(NamedTuple):
    """The words from `first` up to `stop`."""

    first: int
    stop: int
    kind: str
    """`value`, the class of a phrase's head, the class of a joining word, or a mark."""
    head: int | None = None
    value: Value | None = None


class Parse(NamedTuple):
    words: Sequence[Word]
    kinds: Sequence[str]
    """Each word's class or, if it is unlisted, what its shape suggests."""
    parts: Sequence[Part]
    endings: Sequence[str]
    plurals: Sequence[bool]


def parse(text: str, sentence: Sentence, lists: WordLists) -> Parse | None:
    """None for a sentence that holds no value."""
    words = lists.words(text, sentence)
    values = {value.first: value for value in find_values(words, lists)}
    if not values:
        return None
    kinds = [word.kind or _shape(word, lists) for word in words]
    parts = list(_parts(words, kinds, values, lists.head_last))
    return Parse(words, kinds, parts, [*map(lists.ending, words)], [*map(lists.is_plural, words)])


def _shape(word: Word, lists: WordLists) -> str:
    written = word.written
    if not any(map(str.isalnum, written)):
        return _SAME_MARKS.get(written, written)
    if written[0].isdigit():
        return "code"
    if len(written) <= 6 and not written[1:].islower():
        return "acronym"
    if any(map(str.isdigit, written)):
        return "acronym"
    ending = lists.ending_kind(word)
    return "testlike" if ending == "test" else ending or "word"


def _is_glue(words: Sequence[Word], at: int) -> bool:
    """A mark within a name, as in GLUT-1, AST/GOT or CD4+."""
    mark = words[at]
    if mark.written not in "-/+" or words[at - 1].end != mark.start:
        return False
    return mark.written == "+" or (at + 1 < len(words) and words[at + 1].start == mark.end)


def _starts_line(words: Sequence[Word], at: int) -> bool:
    """The corpora write a line break as two spaces. One after a joining word is a mere wrap."""
    if not at or words[at].start - words[at - 1].end < 2 or words[at].written[0].islower():
        return False
    return words[at - 1].written != "," and words[at - 1].kind not in _NEVER_LAST


def _parts(
    words: Sequence[Word], kinds: Sequence[str], values: dict[int, Value], head_last: bool
) -> Iterator[Part]:
    at = 0
    while at < len(words):
        stop = at + 1
        if _starts_line(words, at) and at not in values:
            yield Part(at, at, LINE_BREAK)
        if value := values.get(at):
            stop = value.stop
            yield Part(at, stop, "value", value=value)
        elif kinds[at] in _OPEN:
            while stop < min(len(words), at + _LONGEST_PHRASE) and stop not in values:
                if not (kinds[stop] in _OPEN or _is_glue(words, stop)) or _starts_line(words, stop):
                    break
                stop += 1
            head = _head(words, kinds, range(at, stop), head_last)
            yield Part(at, stop, kinds[head], head)
        elif kinds[at] not in _SKIPPED and words[at].written not in _QUOTES:
            yield Part(at, stop, kinds[at])
        at = stop


def _head(words: Sequence[Word], kinds: Sequence[str], phrase: range, head_last: bool) -> int:
    def rank(at: int) -> int:
        word = words[at]
        if not word.written[0].isalnum() or (at > phrase.start and words[at - 1].written in "-/"):
            return 7
        if word.inner == "head":
            return 0
        if word.size > 1 and head_last:
            return 1 if _may_head_compound(word) else 5
        if word.place:
            return 5
        return 1 if kinds[at] in _NAMING else _HEAD_RANKS.get(kinds[at], 2)

    return min(reversed(phrase) if head_last else phrase, key=rank)


def _may_head_compound(word: Word) -> bool:
    is_trailing_letter = word.place > 0 and len(word.written) == 1
    return word.written[0].isalpha() and word.inner != "modifier" and not is_trailing_letter
