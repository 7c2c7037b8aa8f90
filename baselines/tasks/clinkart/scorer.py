"""The BioCreative V relation scorer's counts, and what it would pass over in silence."""

from collections.abc import Sequence

from baselines.formats.pubtator import links_of
from baselines.records import Document
from baselines.scoring.metrics import Counts, Evaluation

_NAMES_SHOWN = 5


def evaluate(gold: Sequence[Document], predicted: Sequence[Document]) -> Evaluation:
    texts = {document.id: document.text for document in gold}
    wanted = {document.id: set(links_of(document)) for document in gold}
    given = {document.id: set(links_of(document)) for document in predicted}
    counted = {name: links for name, links in given.items() if wanted.get(name)}
    known = {name: links for name, links in given.items() if name in wanted}
    swapped = [
        name
        for name, links in counted.items()
        if any((test, result) in wanted[name] for result, test in links - wanted[name])
    ]
    findings = {
        "The official scorer ignores the links predicted in documents with no gold link, "
        "and 'strict' counts them": [n for n in known if known[n] and not wanted[n]],
        "Documents that the gold file lacks are ignored": [n for n in given if n not in wanted],
        "The links of documents that the run lacks count as missed": [
            name for name in wanted if wanted[name] and name not in given
        ],
        "Some texts differ from the gold file's, so their offsets may be off": [
            d.id for d in predicted if d.text.rstrip() != texts.get(d.id, d.text).rstrip()
        ],
        "Some links name the test before the result, and count as wrong": swapped,
    }
    return Evaluation(
        {"relations": Counts.of_sets(wanted, counted), "strict": Counts.of_sets(wanted, known)},
        [f"{finding}: {_listed(names)}." for finding, names in findings.items() if names],
    )


def _listed(names: list[str]) -> str:
    rest = len(names) - _NAMES_SHOWN
    return ", ".join(sorted(names)[:_NAMES_SHOWN]) + (f" and {rest} more" if rest > 0 else "")
