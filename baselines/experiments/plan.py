"""Finding the corpora, and deciding what each run trains and is tested on."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from baselines.errors import InputError
from baselines.resources import CONFIGS
from baselines.settings import read_toml
from baselines.tasks.registry import PROFILES, config_of

FOLDS, SEED = 5, 0
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Corpus:
    """A table of configs/reproduce.toml."""

    train: str = ""
    dev: str = ""
    test: str = ""
    sets: str = ""
    holds: str = ""
    templates: str = ""
    skips_background: bool = False
    names: Mapping[str, str] = field(default_factory=dict)
    official_trains_on_dev: bool = False
    tuned_folds_dev: bool = False
    vocabularies: Sequence[str] = ()
    show: Sequence[str] = ()
    show_for: Mapping[str, Sequence[str]] = field(default_factory=dict)
    ranked: Sequence[str] = ()
    published: Mapping[str, Mapping[str, float]] = field(default_factory=dict)


class Run(NamedTuple):
    task: str
    lang: str
    profile: str
    corpus: Corpus
    split: str
    """`test`, `dev`, `train`, or the name of a set."""
    data: Path
    train: Sequence[Path] = ()
    folds: int = 0
    vocabularies: Sequence[Path] = ()

    @property
    def name(self) -> str:
        return f"{self.task}-{self.lang}-{self.split}-{self.profile}"


class Planner:
    def __init__(self, data: Path, vocab_dir: Path | None):
        self._paths = list(_walk(data, set()))
        self._lists = list(_walk(vocab_dir, set())) if vocab_dir else []
        self.skipped: list[str] = []

    def runs(self, tasks: Sequence[str]) -> Iterator[Run]:
        corpora = read_toml(CONFIGS / "reproduce.toml")
        if unknown := sorted(set(tasks) - corpora.keys()):
            raise InputError(f"no corpus to reproduce for {unknown[0]!r}: use {', '.join(corpora)}")
        for task, table in corpora.items():
            if task in tasks or not tasks:
                for lang in config_of(task)["languages"]:
                    yield from self._runs_of(task, lang, Corpus(**table))

    def _runs_of(self, task: str, lang: str, corpus: Corpus) -> Iterator[Run]:
        label = corpus.names.get(lang, lang)
        patterns = [p.format(lang=label) for p in (corpus.train, corpus.dev, corpus.test)]
        sets_pattern = corpus.sets.format(lang=label)
        sets = self._find(sets_pattern, corpus.holds)
        for data in sets:
            if other := next((s for s in sets if s.name == data.name and s != data), None):
                raise InputError(f"two sets have one name: the other is {other}", data)
            yield from (Run(task, lang, profile, corpus, data.name, data) for profile in PROFILES)
        train, dev, test = (_only(self._find(pattern, corpus.holds)) for pattern in patterns)
        if not train:
            if not sets:
                holding = f" that holds {corpus.holds}" if corpus.holds else ""
                self.skipped.append(f"{task} ({lang}): no {patterns[0] or sets_pattern}{holding}")
            return
        if not test:
            self.skipped.append(f"{task} ({lang}) on its test set: no labelled {patterns[2]}")
        for profile in PROFILES:
            tuned = profile == "tuned"
            lists = self._vocabularies(task, corpus) if tuned else ()
            run = Run(task, lang, profile, corpus, "train", train, (), FOLDS, lists)
            if test:
                splits = (
                    [train, dev] if dev and (tuned or corpus.official_trains_on_dev) else [train]
                )
                run = run._replace(split="test", data=test, train=splits, folds=0)
            elif dev:
                folds = FOLDS if tuned and corpus.tuned_folds_dev else 0
                run = run._replace(split="dev", data=dev, train=[train], folds=folds)
            yield run

    def _find(self, pattern: str, holds: str) -> list[Path]:
        found = [path for path in self._paths if pattern and path.match(pattern)]
        held = [path for path in found if not holds or _holds(path, holds)]
        return list({path.resolve(): path for path in held}.values())

    def _vocabularies(self, task: str, corpus: Corpus) -> list[Path]:
        lists = []
        for pattern in corpus.vocabularies:
            if path := _only([p for p in self._lists if fnmatch(p.name.lower(), pattern.lower())]):
                lists.append(path)
            elif (line := f"{task}'s vocabulary: no {pattern} in --vocab-dir") not in self.skipped:
                self.skipped.append(line)
        return lists


def _holds(split: Path, wanted: str) -> bool:
    """A folder holds files that fit a pattern, and a file holds a word."""
    if split.is_file():
        return wanted.encode() in split.read_bytes().split()
    return any(split.glob(wanted))


def _only(paths: Sequence[Path]) -> Path | None:
    if len(paths) > 1:
        raise InputError(f"found twice, also as {paths[1]}: name a folder with one copy", paths[0])
    return paths[0] if paths else None


def _walk(folder: Path, above: set[Path]) -> Iterator[Path]:
    """Everything under a folder, through links, but for hidden files and earlier results."""
    if (real := folder.resolve()) in above:
        return
    yield folder
    with os.scandir(folder) as entries:
        children = sorted((entry.name, entry.is_dir()) for entry in entries)
    for name, is_folder in children:
        if name.startswith((".", "__MACOSX")):
            continue
        if not is_folder:
            yield folder / name
        elif not (name == "predictions" and (folder / MANIFEST).exists()):
            yield from _walk(folder / name, above | {real})
