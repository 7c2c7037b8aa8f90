"""Where the results of `baselines tag` go."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from baselines.errors import InputError
from baselines.formats.files import is_stream, replacing_file
from baselines.formats.inputs import STANDARD_INPUT, Inputs
from baselines.formats.parcels import Parcel
from baselines.parallel import Finish, Output, as_documents, as_json_lines, tag_parcels
from baselines.tag_command.choices import counted, refuse_to_replace, refuse_to_replace_work
from baselines.tag_command.progress import progress
from baselines.tagger import Tagger

_PRINTABLE = ("jsonl", "tsv", "conll")


def check(
    format: str, out: Path | None, notes: Inputs, others: Sequence[str | Path | None]
) -> None:
    """Refuse a destination before any work is done."""
    if format == "jsonl" and (out is None or is_stream(out)):
        return
    from baselines.formats.exports import is_project

    may_replace_a_project = is_project(format)
    if out is None:
        if format not in _PRINTABLE:
            raise InputError(f"--format {format} needs --out")
        return
    main = _main_file(format, out)
    refuse_to_replace(main, chain(notes.names, others, notes.paths()))
    if not may_replace_a_project:
        refuse_to_replace_work(main)
    if format == "brat":
        # brat keeps its own copy of each text, which must not land on a note or among the notes.
        project = out.resolve()
        for path in (Path(name).resolve() for name in notes.names if name != STANDARD_INPUT):
            holds_notes = path.is_dir() or path.suffix.lower() == ".txt"
            if holds_notes and (project.is_relative_to(path) or path.is_relative_to(project)):
                raise InputError(f"overlaps the input {path}: choose a folder apart from it", out)


def _main_file(format: str, out: Path) -> Path:
    from baselines.formats.exports import main_file

    return main_file(format, out) or out


class Tagging:
    def __init__(
        self, tagger: Tagger, parcels: Iterable[Parcel], jobs: int, size: Callable[[], int | None]
    ):
        self._tagger, self._parcels, self._jobs, self._size = tagger, parcels, jobs, size
        self._documents = self._mentions = 0

    def write(self, format: str, out: Path | None, force: bool) -> None:
        messages = []
        if format == "jsonl":
            with _opened(out) as file:
                for lines in self._results(as_json_lines, with_bar=not file.isatty()):
                    file.write(lines)
                    file.flush()
        elif out is None:
            import shutil
            import tempfile

            with tempfile.TemporaryDirectory() as folder:
                messages = self._export(format, path := Path(folder, f"out.{format}"), force)
                with path.open("rb") as written:
                    shutil.copyfileobj(written, sys.stdout.buffer)
            sys.stdout.flush()
        else:
            messages = self._export(format, out, force)
        gazetteer = self._tagger.gazetteer
        found = f"{counted(self._mentions, 'mention')} in {counted(self._documents, 'document')}"
        terms = f"{counted(len(gazetteer.entries), 'term')}, language {gazetteer.lang}"
        summary = f"Found {found} ({terms})" + (f"; wrote {out}" if out else "")
        print(*messages, summary, sep="\n", file=sys.stderr)

    def _export(self, format: str, out: Path, force: bool) -> list[str]:
        from baselines.formats.exports import export

        documents = chain.from_iterable(self._results(as_documents, with_bar=True))
        gazetteer = self._tagger.gazetteer
        labels = sorted({entry.label for entry in gazetteer.entries})
        return export(documents, format, out, lang=gazetteer.lang, force=force, labels=labels)

    def _results(self, finish: Finish[Output], with_bar: bool) -> Iterator[Output]:
        done = 0
        results = tag_parcels(self._tagger, self._parcels, finish, self._jobs)
        with progress("Tagging", self._size) as show, closing(results):
            for result in results:
                self._documents += len(result.places)
                self._mentions += result.mentions
                yield result.output
                if with_bar:
                    show(done := done + result.size)


def _opened(out: Path | None) -> AbstractContextManager[BinaryIO]:
    if out is None:
        return nullcontext(sys.stdout.buffer)
    return replacing_file(_main_file("jsonl", out))
