"""The tasks that configs/ defines, and their profiles."""

import importlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from baselines.errors import InputError
from baselines.records import Document
from baselines.resources import CONFIGS, check_language
from baselines.settings import Options, read_toml
from baselines.tasks.base import Job, Task
from baselines.tasks.layout import files_in, find_files, require

PROFILES = ("official", "tuned")
DEFAULT_PROFILE = "tuned"
_FIXED_KEYS = ("package", "languages", "demo")
_FALLBACK_LANGUAGE = "en"


@cache
def _configs() -> dict[str, dict[str, Any]]:
    tables = {path.stem: read_toml(path) for path in files_in(CONFIGS, ".toml")}
    return {name: table for name, table in tables.items() if "package" in table}


def task_names() -> list[str]:
    return list(_configs())


def config_of(name: str) -> Mapping[str, Any]:
    if name not in _configs():
        raise InputError(f"unknown task {name!r}: use {', '.join(task_names())}")
    return _configs()[name]


def load_task(name: str) -> Task[Any]:
    package = importlib.import_module(f"baselines.tasks.{config_of(name)['package']}")
    task: Task[Any] = package.task_for(name)
    return task


def make_job(
    task: Task[Any],
    lang: str | None = None,
    profile: str = DEFAULT_PROFILE,
    *,
    config: Path | None = None,
    changes: Mapping[str, Any] | None = None,
    **inputs: Any,
) -> Job[Any]:
    """The shipped profile, then the user's `config`, then `changes`. `inputs` are `Job` fields."""
    if profile not in PROFILES:
        raise InputError(f"unknown profile {profile!r}: use {' or '.join(PROFILES)}")
    lang = _language(task.name, lang)
    refuse_unused(task, inputs)
    options = task.options_type()
    options = _configured(options, task.name, CONFIGS / f"{task.name}.toml", profile, lang)
    if config:
        options = _configured(options, task.name, require(config), profile, lang)
    for key in changes or {}:
        if not hasattr(options, key):
            raise InputError(f"{task.name} does not take {_flag(key)}")
    return Job(lang, profile, options.updated(changes or {}), **inputs)


def refuse_unused(task: Task[Any], inputs: Mapping[str, Any]) -> None:
    for name, value in inputs.items():
        if value and name not in task.accepts:
            raise InputError(f"{task.name} does not take {_flag(name)}")


def _flag(field: str) -> str:
    return "--vocab" if field == "vocabularies" else f"--{field.replace('_', '-')}"


def _language(name: str, lang: str | None) -> str:
    languages: list[str] = config_of(name)["languages"]
    if lang is None:
        return languages[0] if languages else _FALLBACK_LANGUAGE
    if languages and lang not in languages:
        raise InputError(f"{name} has no language {lang!r}: use {', '.join(languages)}")
    return check_language(lang)


def _configured(options: Options, name: str, path: Path, profile: str, lang: str) -> Options:
    """Apply a file's top-level settings, then its [profile], then its [profile.lang]."""
    table = read_toml(path)
    for key in _FIXED_KEYS:
        if key in table and table.pop(key) != config_of(name).get(key):
            raise InputError(f"{key!r} cannot be changed: is this a config for {name}?", path)
    profiles = {key: table.pop(key) for key in PROFILES if isinstance(table.get(key), dict)}
    options = options.updated(table, path)
    for key, section in profiles.items():
        languages = {k: section.pop(k) for k, v in list(section.items()) if isinstance(v, dict)}
        for code in languages:
            _language(name, code)
        # Tables that this run does not use are checked too, so that no slip lies hidden.
        for code, changes in [(lang, section), *languages.items()]:
            changed = options.updated(changes, path)
            if (key, code) == (profile, lang):
                options = changed
    return options


def read_annotations(path: Path, lang: str) -> list[Document]:
    """An annotated corpus in any task's native format, recognised by its layout."""
    task = load_task(_owner_of(require(path), lang))
    return task.read_annotated(path, Job(lang, DEFAULT_PROFILE, task.options_type()))


def _owner_of(path: Path, lang: str) -> str:
    if path.is_file():
        if path.name.lower().endswith("x.tsv"):
            return "codiesp-x"
        return {".txt": "clinkart", ".tsv": "cardiodis"}.get(path.suffix.lower(), "brat")
    if files_in(path, "X.tsv") and (path / "text_files").is_dir():
        return "codiesp-x"
    if (path / "reports").is_dir() and (path / "gold").is_dir():
        return "share"
    if any((place / sub).is_dir() for place in (path, path / lang) for sub in ("tsv", "brat")):
        return "cardiodis"
    if (path / "Annotated").is_dir() or path.name == "Annotated":
        return "diann"
    if not find_files(path, ".txt", ()) or files_in(path, ".ann"):
        return "brat"
    raise InputError(
        "no annotations here: expected .ann files, a task's split or a PubTator file", path
    )
