"""Sending a tagger to another process."""

import dataclasses
from typing import Any

from baselines.lexicon.gazetteer import Gazetteer
from baselines.tagger import Tagger


class Portable:
    """Pickles as the gazetteer, settings and cues, from which the tagger is built again."""

    def __init__(self, tagger: Tagger):
        self.tagger = tagger

    def __reduce__(self) -> tuple[Any, ...]:
        tagger = self.tagger
        gazetteer = dataclasses.replace(tagger.gazetteer)  # A copy, without its caches.
        context = tagger._context
        cues = context and (context.layers, context.lang, context.doctimes)
        return _rebuilt, (gazetteer, dataclasses.asdict(tagger.settings), cues)


def _rebuilt(gazetteer: Gazetteer, settings: dict[str, Any], cues: Any) -> Portable:
    # The cue files may be on another machine, so the cues come as they were read.
    tagger = Tagger(gazetteer, **{**settings, "context": False})
    if cues is not None:
        from baselines.context.engine import Context

        tagger.settings = tagger.settings.updated({"context": True})
        tagger._context = Context(*cues)
    return Portable(tagger)
