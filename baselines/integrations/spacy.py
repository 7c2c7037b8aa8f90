"""The spaCy component `baselines`. spaCy imports this module for every pipeline, so it is light."""

import tempfile
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from baselines.errors import InputError
from baselines.records import Mention

if TYPE_CHECKING:
    from baselines.tagger import Tagger

_GAZETTEER = "gazetteer.jsonl"


@Language.factory("baselines", assigns=["doc.spans", "doc.ents"])
def make_component(
    nlp: Language,
    name: str,
    terms: list[str] | str | None = None,
    gazetteer: str | None = None,
    lang: str | None = None,
    label: str | None = None,
    fuzzy: bool | None = None,
    context: bool | None = None,
    cues: list[str] | None = None,
    shipped_cues: bool = True,
    settings: dict[str, Any] | None = None,
    spans_key: str = "baselines",
    set_ents: bool = True,
) -> "Component":
    if (terms is None) == (gazetteer is None):
        raise InputError("the baselines component needs either `terms` or `gazetteer`")
    switches = {"fuzzy": fuzzy, "context": context}
    options: dict[str, Any] = {name: value for name, value in switches.items() if value is not None}
    options |= {"cues": cues or [], "shipped_cues": shipped_cues, **(settings or {})}
    source = gazetteer if terms is None else terms
    return Component(source or [], lang, nlp.lang, label, options, spans_key, set_ents)


class Component:
    def __init__(
        self,
        source: list[str] | str,
        lang: str | None,
        pipeline_lang: str | None,
        label: str | None,
        options: dict[str, Any],
        spans_key: str,
        set_ents: bool,
    ):
        self._source, self._label, self._options = source, label, options
        self._lang, self._pipeline_lang = lang, None if pipeline_lang == "xx" else pipeline_lang
        self._cues = [Path(name) for name in options.pop("cues")]
        self._saved_cues: dict[str, bytes] = {}
        self.spans_key, self.set_ents = spans_key, set_ents

    @cached_property
    def tagger(self) -> "Tagger":
        """Made on first use, since a loaded pipeline must not need the files it was made from."""
        from baselines.lexicon import sources
        from baselines.lexicon.entries import DEFAULT_LABEL
        from baselines.tagger import Tagger

        label, lang = self._label or DEFAULT_LABEL, self._lang or self._pipeline_lang
        options = {**self._options, "cues": self._cues}
        self._saved_cues = {
            f"cues-{number:04}{path.suffix}": path.read_bytes()
            for number, path in enumerate(self._cues)
        }
        if isinstance(self._source, list):
            lang = lang or sources.DEFAULT_LANGUAGE
            return Tagger.from_terms(self._source, lang, label=label, **options)
        lang = self._lang if sources.has_own_language(self._source) else lang
        return Tagger.load(self._source, lang, label=label, **options)

    def __call__(self, doc: Doc) -> Doc:
        return self._annotate(doc, self.tagger.tag(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        docs, ahead = tee(docs)
        return map(self._annotate, docs, self.tagger.tag_many(doc.text for doc in ahead))

    def _annotate(self, doc: Doc, mentions: list[Mention]) -> Doc:
        spans = []
        for mention in mentions:
            code = mention.codes[0] if mention.codes else ""
            span = doc.char_span(
                mention.start, mention.end, mention.label, code, alignment_mode="expand"
            )
            if span is not None:
                span.id_ = mention.term
                span._.mention = {**mention._asdict(), "attributes": dict(mention.attributes)}
                spans.append(span)
        doc.spans[self.spans_key] = spans
        if self.set_ents:
            taken = {index for ent in doc.ents for index in range(ent.start, ent.end)}
            free = [span for span in spans if taken.isdisjoint(range(span.start, span.end))]
            doc.set_ents(filter_spans(free), default="unmodified" if taken else "outside")
        return doc

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        from baselines.lexicon import storage

        storage.save(self.tagger.gazetteer, Path(path, _GAZETTEER))
        for stale in Path(path).glob("cues-*"):
            stale.unlink()
        for name, data in self._saved_cues.items():
            Path(path, name).write_bytes(data)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> Self:
        self._source, self._cues = str(Path(path, _GAZETTEER)), sorted(Path(path).glob("cues-*"))
        self.__dict__.pop("tagger", None)
        _ = self.tagger
        return self

    def to_bytes(self, exclude: Iterable[str] = ()) -> bytes:
        import srsly

        with tempfile.TemporaryDirectory() as folder:
            self.to_disk(folder)
            files = {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}
        return bytes(srsly.msgpack_dumps(files))

    def from_bytes(self, data: bytes, exclude: Iterable[str] = ()) -> Self:
        import srsly

        with tempfile.TemporaryDirectory() as folder:
            for name, content in srsly.msgpack_loads(data).items():
                Path(folder, Path(name).name).write_bytes(content)
            return self.from_disk(folder)


Span.set_extension("mention", default=None, force=True)
