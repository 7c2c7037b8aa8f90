"""From annotated documents and vocabularies to a gazetteer."""

from collections.abc import Sequence

from baselines.lexicon.descriptions import with_short_forms
from baselines.lexicon.entries import Entry, annotation_entries
from baselines.lexicon.gazetteer import Gazetteer
from baselines.records import Document
from baselines.resources import CONFIGS
from baselines.settings import Settings, read_toml
from baselines.training.boundaries import learn_boundaries
from baselines.training.calibration import calibrate


def default_settings() -> Settings:
    """The `tuned` profile for anyone's own corpus."""
    path = CONFIGS / "brat.toml"
    return Settings().updated(read_toml(path)["tuned"], path)


def train(
    documents: Sequence[Document], vocabulary: Sequence[Entry], lang: str, settings: Settings
) -> Gazetteer:
    documents = sorted(documents, key=lambda document: (document.id, document.text))
    vocabulary = with_short_forms(vocabulary, lang, lossy=settings.short_forms)
    gazetteer = Gazetteer.build([*annotation_entries(documents), *vocabulary], lang, settings)
    if settings.calibrate == "off" or not (documents or settings.window):
        return gazetteer
    calibrated = calibrate(gazetteer, documents, vocabulary)
    if settings.grow and settings.calibrate == "spans":
        return learn_boundaries(calibrated, documents)
    return calibrated.gazetteer
