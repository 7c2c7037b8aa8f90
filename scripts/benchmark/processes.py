"""Timings and peak memory of whole commands."""

import compileall
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from inputs import Inputs, Rows, best_times

import baselines

_BASELINES = Path(sys.executable).with_name("baselines")
# A small go-between, since a child's peak memory starts from that of its parent.
_MEASURE = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def _command(*arguments: object) -> Callable[[], object]:
    quiet = subprocess.DEVNULL
    return partial(
        subprocess.run, list(map(str, arguments)), check=True, stdout=quiet, stderr=quiet
    )


def _peak_megabytes(*arguments: object) -> float:
    command = [sys.executable, "-c", _MEASURE, *map(str, arguments)]
    return int(subprocess.run(command, check=True, capture_output=True).stdout) / 1024


def _term_file(terms: list[str], path: Path) -> Path:
    path.write_text("term\tlabel\n" + "".join(f"{term}\tTERM\n" for term in terms), "utf-8")
    return path


def _corpus(texts: list[str], path: Path) -> Path:
    rows = (json.dumps({"id": n, "text": text}, ensure_ascii=False) for n, text in enumerate(texts))
    path.write_text("\n".join(rows), "utf-8")
    return path


def commands(inputs: Inputs) -> Rows:
    # pip compiles what it installs, spaCy too, but not an editable project.
    compileall.compile_dir(Path(baselines.__file__).parent, quiet=1)
    yield "Whole process", "Seconds", "Share of `import spacy`"
    note = min(inputs.background_folder.glob("*.txt"))
    with tempfile.TemporaryDirectory() as scratch:
        few = _term_file(inputs.terms(100), Path(scratch, "few.tsv"))
        terms = _term_file(inputs.evidence, Path(scratch, "terms.tsv"))
        tag = (_BASELINES, "tag", "--lang", "es", "--terms")
        splits = ("--train", inputs.codiesp / "train", "--input", inputs.codiesp / "dev")
        official = ("run", "codiesp-x", "--profile", "official", *splits)
        works = {
            '`python -c "import spacy"`': (sys.executable, "-c", "import spacy"),
            "`tag`, one note, 100 terms": (*tag, few, note),
            "`tag`, one note, the evidence": (*tag, terms, note),
            "the same with `--fuzzy`": (*tag, terms, note, "--fuzzy"),
            "the same with `--context`": (*tag, terms, note, "--context"),
            "`tag`, the background folder": (*tag, terms, inputs.background_folder),
            "`run codiesp-x`, official": (_BASELINES, *official, "--out", Path(scratch, "x.tsv")),
        }
        times = best_times(*(_command(*work) for work in works.values()), rounds=7)
    for name, seconds in zip(works, times, strict=True):
        yield name, f"{seconds:.3f}", f"{seconds / times[0]:.2f}"


def scale(inputs: Inputs) -> Rows:
    yield "`tag`", "Background, s", "Ten times, s", "Time", "Peak memory", "Gain of `--jobs 2`"
    with tempfile.TemporaryDirectory() as scratch:
        small = _corpus(inputs.background, Path(scratch, "small.jsonl"))
        large = _corpus(inputs.background * 10, Path(scratch, "large.jsonl"))
        terms = _term_file(inputs.evidence, Path(scratch, "terms.tsv"))
        million = _term_file(inputs.terms(1_000_000), Path(scratch, "million.tsv"))
        for name, options, rounds in (
            ("default", (terms,), 5),
            ("`--fuzzy --context`", (terms, "--fuzzy", "--context"), 2),
            ("a million terms", (million,), 1),
        ):
            tag = (_BASELINES, "tag", "--lang", "es", "--terms", *options)
            runs = _command(*tag, small), _command(*tag, large), _command(*tag, large, "--jobs", 2)
            once, tenfold, shared = best_times(*runs, rounds=rounds)
            least, most = _peak_megabytes(*tag, small), _peak_megabytes(*tag, large)
            seconds = f"{once:.2f}", f"{tenfold:.2f}", f"{tenfold / once:.1f}×"
            yield (
                name,
                *seconds,
                f"{most / least:.2f}× ({most:,.0f} MB)",
                f"{tenfold / shared:.2f}×",
            )
