"""The benchmark's texts and terms."""

import random
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from baselines.lexicon.gazetteer import Gazetteer
from baselines.lexicon.sources import read_vocabulary
from baselines.resources import CONFIGS
from baselines.settings import read_toml
from baselines.tasks.codiesp.files import DIAGNOSIS, read_split
from baselines.tasks.tagging import TaggingOptions
from baselines.training.learn import default_settings, train

Rows = Iterator[tuple[str, ...]]
"""A table, header first."""


def best_times(*works: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each work's best time. They take turns, so that a busy moment hurts all alike."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def _texts(folder: Path) -> list[str]:
    return [path.read_bytes().decode() for path in sorted(folder.glob("*.txt"))]


class Inputs:
    def __init__(self, data: Path):
        self.codiesp = data / "corpora/codiesp"
        self.cardio = data / "corpora/multicardioner"
        self.background_folder = self.codiesp / "background/text_files"
        self.background = _texts(self.background_folder)
        self.code_lists = [data / f"vocabularies/codiesp-{kind}_codes.tsv" for kind in "DP"]

    def translated(self, lang: str) -> list[str]:
        return _texts(self.cardio / f"track2/drugtemist_train/{lang}/brat")

    @cached_property
    def evidence(self) -> list[str]:
        files = [self.codiesp / split / f"{split}X.tsv" for split in ("train", "dev")]
        rows = (row for file in files for row in file.read_text("utf-8").splitlines())
        return sorted({row.split("\t")[3] for row in rows})

    @cached_property
    def descriptions(self) -> list[str]:
        rows = (row for file in self.code_lists for row in file.read_text("utf-8").splitlines())
        return [term for row in rows if (term := row.split("\t")[1].strip())]

    def terms(self, count: int) -> list[str]:
        """Real terms and, past those, seeded phrases of two to six of the texts' words."""
        chance = random.Random(0)
        if count <= len(self.evidence):
            return chance.sample(self.evidence, count)
        terms = [*self.evidence, *self.descriptions][:count]
        words = sorted(
            {word for text in self.background for word in text.split() if word.isalpha()}
        )
        extra = range(count - len(terms))
        return terms + [" ".join(chance.choices(words, k=chance.randint(2, 6))) for _ in extra]

    @cached_property
    def tuned_for_codes(self) -> Gazetteer:
        """What `run codiesp-d` trains, with the diagnosis list."""
        options = TaggingOptions().updated(read_toml(CONFIGS / "codiesp-d.toml")["tuned"])
        documents = [
            d._replace(mentions=[m for m in d.mentions if m.label == DIAGNOSIS])
            for d in read_split(self.codiesp / "train")
        ]
        names = (self.code_lists[0], *options.lists)
        vocabulary = [entry for name in names for entry in read_vocabulary(name, "es")]
        return train(documents, vocabulary, "es", options.settings)

    @cached_property
    def tuned_for_spans(self) -> Gazetteer:
        """What `build --annotations` trains on the cardiology cases."""
        from baselines.formats.brat import read_folder

        documents = read_folder(self.cardio / "track1/cardioccc_dev/brat")
        return train(documents, [], "es", default_settings())
