"""CUIs for body locations. They come from the user's files only."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from baselines.context.attributes import NO_CUI, cui_of
from baselines.lexicon.entries import Entry
from baselines.records import Attribute, Document, Mention
from baselines.tasks.share.learning import commonest
from baselines.text.words import folded_words

_NAME = "body_location"


class Locations:
    """What the training templates give a cue's words, or else what a vocabulary does."""

    def __init__(self, training: Sequence[Document], vocabulary: Sequence[Entry], lang: str):
        self._lang = lang
        coded = [entry for entry in vocabulary if cui_of(entry.codes) != NO_CUI]
        keys = self._keys([entry.term for entry in coded])
        self.cuis = {key: cui_of(e.codes) for key, e in zip(keys[::-1], coded[::-1], strict=True)}
        marked = [
            (_cue_text(document.text, location), location["value"])
            for document in training
            for mention in document.mentions
            if (location := mention.attributes.get(_NAME)) and location["value"] != NO_CUI
        ]
        seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for key, (_, cui) in zip(self._keys([text for text, _ in marked]), marked, strict=True):
            seen[key][cui] += 1
        self.cuis |= {key: commonest(cuis) for key, cuis in seen.items()}

    def _keys(self, texts: Sequence[str]) -> list[str]:
        return list(map(" ".join, folded_words(texts, self._lang)))

    def without(self, vocabulary: Sequence[Entry], parts: Sequence[str]) -> list[Entry]:
        """A vocabulary may hold anatomy for its CUIs, and a body part is no disorder."""
        known = set(self._keys(parts))
        keys = self._keys([entry.term for entry in vocabulary])
        return [entry for entry, key in zip(vocabulary, keys, strict=True) if key not in known]

    def coded(self, document: Document) -> Document:
        if not self.cuis:
            return document
        found = [mention.attributes.get(_NAME) for mention in document.mentions]
        keys = self._keys([_cue_text(document.text, one) if one else "" for one in found])
        return document._replace(mentions=list(map(self._coded, document.mentions, keys)))

    def _coded(self, mention: Mention, key: str) -> Mention:
        location = mention.attributes.get(_NAME)
        if not location or location["value"] != NO_CUI or key not in self.cuis:
            return mention
        coded: Attribute = {"value": self.cuis[key], "cues": location["cues"]}
        return mention._replace(attributes={**mention.attributes, _NAME: coded})


def _cue_text(text: str, attribute: Attribute) -> str:
    return " ".join(text[start:end] for start, end in attribute["cues"])
