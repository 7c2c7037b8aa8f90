"""Every task, language and profile on the real corpora, with a manifest of what went in and out."""

import dataclasses
import json
import os
import platform
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from importlib import metadata
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from baselines.errors import InputError
from baselines.experiments import results, runs
from baselines.experiments.hashes import content_hash, file_hash, files_of
from baselines.experiments.plan import MANIFEST, SEED, Planner, Run
from baselines.experiments.scores import resampled
from baselines.formats.files import replacing_folder
from baselines.resources import CONFIGS, GAZETTEERS
from baselines.tasks.registry import load_task, make_job
from baselines.version import VERSION

FORMAT = "clinical-baselines manifest 1"
_LIBRARIES = ("numpy", "pyahocorasick", "rapidfuzz", "scipy", "unidecode")
_MOST_JOBS = 4
_RESAMPLES = 1000

Log = Callable[[str], object]


class Request(NamedTuple):
    data: Path
    vocab_dir: Path | None
    tasks: Sequence[str]

    def absolute(self) -> "Request":
        for folder in filter(None, (self.data, self.vocab_dir)):
            if not folder.is_dir():
                raise InputError("no such folder", folder)
        data = Path(os.path.abspath(self.data))  # noqa: PTH100 (a link's name tells the layout)
        return Request(data, self.vocab_dir and self.vocab_dir.resolve(), self.tasks)


def reproduce(request: Request, out: Path, jobs: int | None, log: Log) -> dict[str, Any]:
    """Write the predictions, the results and the manifest, and return the results."""
    request = request.absolute()
    planner = Planner(request.data, request.vocab_dir)
    planned = list(planner.runs(request.tasks))
    if not planned:
        raise InputError("no corpus found: docs/reproducing.md gives the layouts", request.data)
    out = out.resolve()
    splits = {split.resolve() for run in planned for split in (run.data, *run.train)}
    if out.is_file() or any(out.is_relative_to(p) or p.is_relative_to(out) for p in splits):
        raise InputError("--out must be a folder apart from the corpora", out)

    sources = fingerprint(request, planned)
    with replacing_folder(out) as folder:
        rows = dict(_execute_all(planned, folder, jobs, log))
        found = {"results": [rows[run.name] for run in planned], "skipped": planner.skipped}
        _write_json(found, folder / "results.json")
        (folder / "results.md").write_bytes(results.markdown(found).encode())
        manifest = {
            "format": FORMAT,
            "versions": versions(),
            "data": str(request.data),
            "vocab_dir": request.vocab_dir and str(request.vocab_dir),
            "tasks": list(request.tasks),
            "scores": {name: rows[name]["metrics"] for name in sorted(rows)},
            **sources,
            "outputs": _hashes("", folder, [folder]),
        }
        _write_json(manifest, folder / MANIFEST)
    return found


def versions() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in _LIBRARIES}
    return {"clinical-baselines": VERSION, "python": platform.python_version(), **libraries}


def fingerprint(request: Request, planned: Sequence[Run]) -> dict[str, dict[str, str]]:
    """The hashes of the shipped settings and lists, and of the files that the runs read."""
    splits = {split for run in planned for split in (run.data, *run.train)}
    # A split that is one file may have its tokens beside it.
    splits |= {extra for s in splits if s.is_file() for extra in s.parent.glob(f"{s.stem}_*")}
    inputs = _hashes("data/", request.data, splits)
    if request.vocab_dir:
        lists = {path for run in planned for path in run.vocabularies}
        inputs |= _hashes("vocab-dir/", request.vocab_dir, lists)
    configs = _hashes("configs/", CONFIGS, CONFIGS.glob("*.toml"))
    configs |= _hashes("gazetteers/", GAZETTEERS, GAZETTEERS.rglob("*.tsv"))
    return {"configs": configs, "inputs": inputs}


def _hashes(prefix: str, root: Path, paths: Iterable[Path]) -> dict[str, str]:
    files = {prefix + f.relative_to(root).as_posix(): f for path in paths for f in files_of(path)}
    return {name: file_hash(files[name]) for name in sorted(files)}


def _write_json(value: object, path: Path) -> None:
    path.write_bytes(f"{json.dumps(value, indent=1)}\n".encode())


def _execute_all(
    planned: Sequence[Run], folder: Path, jobs: int | None, log: Log
) -> Iterator[tuple[str, dict[str, Any]]]:
    jobs = min(jobs or min(os.cpu_count() or 1, _MOST_JOBS), len(planned))
    started = time.monotonic()
    for done, (run, row) in enumerate(_finished(planned, folder, jobs), 1):
        log(f"[{done}/{len(planned)}] {run.name}, at {time.monotonic() - started:.0f} s")
        yield run.name, row


def _finished(planned: Sequence[Run], folder: Path, jobs: int) -> Iterator[tuple[Run, Any]]:
    if jobs == 1:
        yield from ((run, _execute(run, folder)) for run in planned)
        return
    longest_first = sorted(planned, key=lambda run: (run.profile != "tuned", -run.folds))
    with ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker) as pool:
        futures = {pool.submit(_execute, run, folder): run for run in longest_first}
        try:
            yield from ((futures[future], future.result()) for future in as_completed(futures))
        except BrokenProcessPool as error:
            raise InputError("a worker was killed, perhaps for memory: try --jobs 1") from error
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Workers share the cores, and must not outlive a parent that is killed."""
    import threading
    from multiprocessing import parent_process

    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def _execute(run: Run, folder: Path) -> dict[str, Any]:
    report = _predict_and_score(run, folder, run.name, {})
    if run.profile == "tuned" and run.corpus.ranked:
        full = _predict_and_score(run, folder, f"{run.name}-ranked", {"min_score": 0.0})
        ranked = {name: m for name, m in full["metrics"].items() if name in run.corpus.ranked}
        report["metrics"] |= ranked
        report["outputs"] |= full["outputs"]
        report["ranked_signature"] = full["signature"]
    return results.describe(run, report)


def _predict_and_score(
    run: Run, folder: Path, name: str, changes: dict[str, Any]
) -> dict[str, Any]:
    task = load_task(run.task)
    job = make_job(task, run.lang, run.profile, changes=changes)
    job = dataclasses.replace(
        job,
        vocabularies=[str(path) for path in run.vocabularies],
        templates=run.data / run.corpus.templates if run.corpus.templates else None,
    )
    if run.folds:
        prediction = runs.cross_validate(task, job, run.data, run.train, run.folds, SEED)
    else:
        documents = task.read_input(run.data, job)
        if run.corpus.skips_background:
            labelled = {d.id for d in task.read_annotated(run.data, job) if d.mentions}
            documents = [document for document in documents if document.id in labelled]
        prediction = runs.predict(task, job, run.train, documents)
    output = f"predictions/{name}{task.suffix}"
    task.write(prediction.documents, folder / output, job)
    scores = runs.score_prediction(task, job, prediction, run.data, () if run.folds else run.train)
    report = resampled(scores.signed(folds=run.folds or ""), None, _RESAMPLES, SEED)
    return report | {"outputs": {output: content_hash(folder / output)}}
