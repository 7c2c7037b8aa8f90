"""The language of a run for which the user gave none."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from baselines.errors import InputError
from baselines.resources import GAZETTEERS
from baselines.tasks.layout import require
from baselines.tasks.registry import config_of, load_task, make_job

_LEAST_TEXT, _ENOUGH_TEXT, _ENOUGH_DOCUMENTS = 200, 2000, 20
_CLEAR_LEAD = 3
_WORD = re.compile(r"[^\W\d_]{2,}")


def language_of(name: str, texts: Path, train: Sequence[Path] = ()) -> str | None:
    """That of the texts, or else of the training texts. None leaves it to the task's default."""
    languages: list[str] = config_of(name)["languages"]
    if len(languages) == 1:
        return None
    from baselines.lexicon.language import guess_language

    sample = _sample(name, require(texts), languages)
    is_long = len(sample) >= _ENOUGH_TEXT
    lang = guess_language(sample) if len(sample) >= _LEAST_TEXT else None
    if lang is None or (languages and lang not in languages and not is_long):
        for split in train:
            # Reading the annotations will name the fault better.
            with suppress(InputError):
                sample += f" {_sample(name, split, languages)}"
        lang = guess_language(sample)
        if languages and lang not in languages:
            lang = _closest(sample, languages, _CLEAR_LEAD if is_long else 1)
    if is_long and languages and lang not in languages:
        raise InputError(f"the language is unclear: give --lang ({', '.join(languages)})", texts)
    return lang


def _sample(name: str, path: Path, languages: Sequence[str]) -> str:
    """Empty for a split with a folder for each language, which cannot tell the one meant."""
    task = load_task(name)
    held = [lang for lang in languages if task.split_for(path, lang) != path]
    if len(held) > 1:
        return ""
    documents = task.read_input(path, make_job(task, *held))[:_ENOUGH_DOCUMENTS]
    return " ".join(document.text[:_ENOUGH_TEXT] for document in documents)


def _closest(text: str, languages: Sequence[str], lead: int) -> str | None:
    """By the words of all the shipped lists, for Basque and for texts with few stop words."""
    known = {lang: _listed_words(lang) for lang in languages}
    votes: Counter[str] = Counter()
    for word in set(_WORD.findall(text.lower())):
        owners = [lang for lang in languages if word in known[lang]]
        if len(owners) == 1:
            votes.update(owners)
    best = max(languages, key=votes.__getitem__)
    return best if votes[best] > lead * (votes.total() - votes[best]) else None


def _listed_words(lang: str) -> set[str]:
    lists = (path.read_text("utf-8").lower() for path in (GAZETTEERS / lang).glob("*.tsv"))
    return set(_WORD.findall(" ".join(lists)))
