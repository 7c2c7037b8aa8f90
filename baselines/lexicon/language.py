"""Telling a text's language from the shipped stop words and cues."""

import re
from collections import Counter

from baselines.resources import GAZETTEERS, shipped_words

_WORD = re.compile(r"[^\W\d_]+")
_CLEAR_LEAD = 4
_LEAST_SHARE = 0.25


def guess_language(text: str, default: str = "") -> str | None:
    """None unless the words that only one language's lists have point clearly to it.

    A text with no such word, such as `No fever`, is in the `default` language if that fits it.
    """
    counts = Counter(_WORD.findall(text.lower()))
    languages = sorted(path.parent.name for path in GAZETTEERS.glob("*/stop-words.tsv"))
    known = {lang: _listed_words(lang) for lang in languages}
    votes: Counter[str] = Counter()
    for word, count in counts.items():
        owners = [lang for lang in languages if word in known[lang]]
        if len(owners) == 1 and len(word) > 1:
            votes[owners[0]] += count
    (best, most), (_, second) = [*votes.most_common(2), (default, 0), ("", 0)][:2]
    # A language with no lists shares a few words with those that have them.
    listed = sum(counts[word] for word in known.get(best, ()))
    leads = most > _CLEAR_LEAD * second or not votes
    return best if leads and listed >= max(1, _LEAST_SHARE * counts.total()) else None


def _listed_words(lang: str) -> set[str]:
    phrases = [*shipped_words("stop-words", lang), *shipped_words("cues", lang)]
    # <name> refers to a set of phrases, and is no word of the language.
    return set(_WORD.findall(re.sub(r"<[^>]*>", " ", " ".join(phrases).lower())))
