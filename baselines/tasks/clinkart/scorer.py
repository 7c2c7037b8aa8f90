"""The BioCreative V relation scorer's counts, and what it would pass over in silence."""

from collections.abc import Sequence

from baselines.formats.pubtator import links_of
from baselines.records import Document
from baselines.scoring.metrics import Counts, Evaluation
from baselines.scoring.notes import note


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
    uncounted = [name for name, links in known.items() if links and not wanted[name]]
    missing = [name for name, links in wanted.items() if links and name not in given]
    changed = [d.id for d in predicted if d.text.rstrip() != texts.get(d.id, d.text).rstrip()]
    notes = [
        *note("documents with no gold link, whose links only 'strict' counts", sorted(uncounted)),
        *note("unknown documents, ignored", sorted(given.keys() - wanted.keys())),
        *note("missing documents, counted as misses", sorted(missing)),
        *note("documents whose text differs from the gold's", sorted(changed)),
        *note("documents with a test named before its result, which is wrong", sorted(swapped)),
    ]
    return Evaluation(
        {"relations": Counts.of_sets(wanted, counted), "strict": Counts.of_sets(wanted, known)},
        notes,
    )
