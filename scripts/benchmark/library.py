"""Timings of the library, in one process."""

from collections.abc import Sequence
from functools import partial

import peers
from inputs import Inputs, Rows, best_times

from baselines import Tagger
from baselines.resources import shipped_words

_FUZZY_TEXTS = 300


def _run(tagger: Tagger) -> peers.Run:
    return lambda texts: sum(map(len, tagger.tag_many(texts)))


def _race(ours: peers.Run, theirs: peers.Run, texts: Sequence[str], rounds: int) -> tuple[str, ...]:
    return _speeds(texts, *best_times(partial(ours, texts), partial(theirs, texts), rounds=rounds))


def _speeds(texts: Sequence[str], ours: float, theirs: float) -> tuple[str, ...]:
    millions = sum(map(len, texts)) / 1e6
    return f"{millions / ours:.3g}", f"{millions / theirs:.3g}", f"{theirs / ours:.1f}×"


def beside_peers(inputs: Inputs) -> Rows:
    yield "Work", "Against", "Ours", "Theirs", "Ratio"
    terms, texts = inputs.evidence, inputs.background
    plain = _run(Tagger.from_terms(terms, "es"))
    matcher = peers.spacy_run(terms, "es")
    for name, peer, rounds in (
        ("flashtext2", peers.flashtext2_run(terms, "es"), 9),
        ("flashtext", peers.flashtext_run(terms, "es"), 3),
        ("PhraseMatcher", matcher, 3),
        ("iamsystem", peers.iamsystem_run(terms, "es"), 2),
    ):
        yield "`tag_many`", name, *_race(plain, peer, texts, rounds)

    few = texts[:_FUZZY_TEXTS]
    cold = _run(Tagger.from_terms(terms, "es", fuzzy=True)), peers.iamsystem_fuzzy_run(terms, "es")
    yield "fuzzy, from a cold cache", "iamsystem, Levenshtein", *_race(*cold, few, 1)
    context = _run(Tagger.from_terms(terms, "es", context=True))
    negspacy = peers.negspacy_run(terms, "es")
    yield "all ten attributes", "negspacy", *_race(context, negspacy, texts, 2)
    for name, tuned in (("codes", inputs.tuned_for_codes), ("spans", inputs.tuned_for_spans)):
        yield f"`tuned` for {name}", "PhraseMatcher", *_race(_run(Tagger(tuned)), matcher, texts, 3)

    many = inputs.terms(160_000)
    builds = partial(Tagger.from_terms, many, "es"), partial(peers.spacy_run, many, "es")
    ours, theirs = best_times(*builds, rounds=2)
    seconds = f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}×"
    yield "building from 160,000 terms", "PhraseMatcher", *seconds


def by_size(inputs: Inputs) -> Rows:
    yield "Terms", "Texts", "Ours", "flashtext2", "Ratio"
    background = inputs.background
    works = [(inputs.terms(n), "es", "background", background) for n in (100, 160_000, 1_000_000)]
    works.append((inputs.evidence, "es", "ten times the background", background * 10))
    for lang in ("en", "it"):
        terms = [t for name in ("drugs", "anatomy", "lab-tests") for t in shipped_words(name, lang)]
        works.append((terms, lang, f"DrugTEMIST, {lang}", inputs.translated(lang)))
    for terms, lang, name, texts in works:
        runs = _run(Tagger.from_terms(terms, lang)), peers.flashtext2_run(terms, lang)
        yield f"{len(terms):,}", name, *_race(*runs, texts, 5)
    tagger, peer = Tagger.from_terms(inputs.evidence, "es"), peers.flashtext2_tag(inputs.evidence)
    for name, ours in (
        ("background, all results kept in a list", lambda: list(tagger.tag_many(background))),
        ("the same with one `tag` call a note", lambda: list(map(tagger.tag, background))),
    ):
        times = best_times(ours, lambda: list(map(peer, background)))
        yield f"{len(inputs.evidence):,}", name, *_speeds(background, *times)


FEATURES = {
    "default": {},
    "nested": {"nested": True},
    "acronyms": {"acronyms": True},
    "variants": {"variants": True},
    "gapped": {"window": 12},
    "fuzzy": {"fuzzy": True},
    "fuzzy, Jaro-Winkler": {"fuzzy": True, "fuzzy_metric": "jaro-winkler"},
    "context": {"context": True},
}


def by_feature(inputs: Inputs) -> Rows:
    yield "Feature", "One note, ms", "Background, cold", "Ten times that"
    texts = inputs.background
    millions = sum(map(len, texts)) / 1e6
    for name, options in FEATURES.items():
        tagger = Tagger.from_terms(inputs.evidence, "es", **options)
        run = _run(tagger)
        once, tenfold = best_times(partial(run, texts), partial(run, texts * 10), rounds=1)
        (note,) = best_times(partial(tagger.tag, texts[0]), rounds=20)
        yield name, f"{note * 1000:.2f}", f"{millions / once:.3g}", f"{10 * millions / tenfold:.3g}"
