"""A corrected brat folder, less the files that are as we exported them."""

from functools import cache
from pathlib import Path
from unicodedata import normalize

from baselines.errors import InputError
from baselines.formats.brat import read_document
from baselines.formats.corrections.checked import UNCHANGED, Corrected, Finished, report
from baselines.formats.exports.brat import spelling
from baselines.formats.exports.fingerprints import RECORD, file_fingerprint, read_record
from baselines.formats.files import read_utf8
from baselines.formats.notes import files_under
from baselines.records import Document


class _Project:
    """What is known of an exported folder: its hashes, and the labels that brat cannot spell."""

    def __init__(self, folder: Path):
        self.folder = folder
        self._record = {(normalize("NFC", name), value) for name, value in read_record(folder)}
        self._names = {name for name, _ in self._record}
        self._anywhere = {(name.rpartition("/")[2], value) for name, value in self._record}
        self._labels = _display_names(folder / "visual.conf")

    def exported(self, ann: Path) -> bool:
        """Whether the file is as we wrote it, even if it has since moved to another subfolder."""
        name = normalize("NFC", ann.relative_to(self.folder).as_posix())
        if name in self._names:
            return (name, file_fingerprint(ann)) in self._record
        return (name.rpartition("/")[2], file_fingerprint(ann)) in self._anywhere

    def relabelled(self, document: Document) -> Document:
        labels = self._labels
        mentions = [m._replace(label=labels.get(m.label, m.label)) for m in document.mentions]
        return document._replace(mentions=mentions)


def _display_names(conf: Path) -> dict[str, str]:
    text = read_utf8(conf) if conf.is_file() else ""
    section = text.partition("[labels]")[2].partition("\n[")[0]
    rows = (line.split("|") for line in section.splitlines() if "|" in line)
    pairs = ((row[0].strip(), row[1].strip()) for row in rows)
    # A display name that someone has since reworded is no longer the label.
    return {name: shown for name, shown in pairs if name.rstrip("_") == spelling(shown).rstrip("_")}


def read(path: Path, finished: Finished) -> Corrected:
    names = list(files_under(path, [".ann"]))
    if not names:
        advice = "give a brat folder, or the file that Label Studio or doccano exported"
        raise InputError(f"no .ann files here: {advice}", path)

    @cache
    def projects(folder: Path) -> list[_Project]:
        above = projects(folder.parent) if folder.parent != folder else []
        return [_Project(folder), *above] if (folder / RECORD).is_file() else above

    root = path.resolve()
    documents, unchanged = [], []
    for name in names:
        document_id, ann = name[: -len(".ann")], root / name
        known = projects(ann.parent)
        if any(p.exported(ann) for p in known) and not finished.holds(document_id, path):
            unchanged.append(document_id)
        else:
            document = read_document(path / name, document_id)
            documents.append(known[0].relabelled(document) if known else document)
    return Corrected(documents, unchanged, report(path, unchanged, f"left out as {UNCHANGED}"))
