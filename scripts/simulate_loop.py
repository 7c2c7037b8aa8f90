"""Simulate an annotation campaign on cardioccc_dev, with the gold standing in for corrections.

    python scripts/simulate_loop.py DATA [--out docs/images/loop.png]

DATA holds corpora/multicardioner and vocabularies/codiesp-D_codes.tsv. Each batch is tagged with
what the earlier ones taught, scored on exact spans, and then joins the training documents.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from baselines import Document, Tagger
from baselines.formats.brat import read_folder
from baselines.lexicon.entries import Entry
from baselines.lexicon.gazetteer import Gazetteer
from baselines.lexicon.sources import read_vocabulary
from baselines.scoring.metrics import Counts
from baselines.settings import Settings
from baselines.training.learn import default_settings, train

BATCH, ORDERS, LANG, LABEL = 25, 3, "es", "ENFERMEDAD"


def campaign(documents: Sequence[Document], terms: list[Entry]) -> Iterator[Counts]:
    """The counts of each full batch: the first as `tag --terms`, the others as after `build`."""
    for done in range(0, len(documents) - BATCH + 1, BATCH):
        if done:
            gazetteer = train(documents[:done], terms, LANG, default_settings())
        else:
            gazetteer = Gazetteer.build(terms, LANG, Settings())
        batch = documents[done : done + BATCH]
        tagged = Tagger(gazetteer).tag_many(document.text for document in batch)
        gold = {d.id: {m[:2] for m in d.mentions} for d in batch}
        found = {d.id: {m[:2] for m in mentions} for d, mentions in zip(batch, tagged, strict=True)}
        yield Counts.of_sets(gold, found)


def plot(campaigns: list[list[Counts]], out: Path) -> None:
    figure = Figure(figsize=(8, 4.4), layout="constrained")
    axes = figure.subplots()
    steps = list(zip(*campaigns, strict=True))
    corrected = [BATCH * step for step in range(len(steps))]
    for name, colour, shift in (("precision", "#1f5fa8", 7), ("recall", "#c8651b", -14)):
        values = [[counts.values[name] for counts in step] for step in steps]
        means = [sum(step) / len(step) for step in values]
        lows, highs = list(map(min, values)), list(map(max, values))
        axes.fill_between(corrected, lows, highs, color=colour, alpha=0.15, linewidth=0)
        axes.plot(corrected, means, "o-", color=colour, label=name)
        for point in zip(corrected, means, strict=True):
            style = {"textcoords": "offset points", "ha": "center", "color": colour, "size": 9}
            axes.annotate(f"{point[1]:.2f}", point, (0, shift) if point[0] else (-17, 0), **style)
        print(f"{name:9}", *(f"{mean:.3f}" for mean in means))
    axes.set(xlabel="Documents corrected so far", xticks=corrected, xlim=(-16, None), ylim=(0, 1))
    axes.set_ylabel(f"On the next {BATCH} documents, exact spans")
    axes.set_title(f"Diseases in cardioccc_dev: mean and range of {len(campaigns)} document orders")
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(out, dpi=110, metadata={"Software": None})


def main() -> None:
    parser = argparse.ArgumentParser(description="Plot the pre-annotation loop on cardioccc_dev.")
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--out", type=Path, default=Path(__file__).parents[1] / "docs/images/loop.png"
    )
    arguments = parser.parse_args()
    documents = read_folder(arguments.data / "corpora/multicardioner/track1/cardioccc_dev/brat")
    terms = read_vocabulary(arguments.data / "vocabularies/codiesp-D_codes.tsv", LANG, LABEL)
    orders = (random.Random(seed).sample(documents, len(documents)) for seed in range(ORDERS))
    plot([list(campaign(order, terms)) for order in orders], arguments.out)


if __name__ == "__main__":
    main()
