"""What `baselines tag` was asked to do. `cli.tag` describes each option."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args


class Request(NamedTuple):
    inputs: list[str] | None = None
    terms: list[str] | None = None
    gazetteer: str | None = None
    lang: str | None = None
    fuzzy: bool | None = None
    fuzzy_metric: str | None = None
    fuzzy_threshold: float | None = None
    context: bool | None = None
    cues: list[Path] | None = None
    only_cues: bool = False
    nested: bool | None = None
    case: str | None = None
    label: str | None = None
    exclude: list[str] | None = None
    min_score: float | None = None
    config: Path | None = None
    format: str = "jsonl"
    out: Path | None = None
    force: bool = False
    jobs: int = 1
    text_column: str | None = None
    id_column: str | None = None
    input_format: str | None = None
    input_delimiter: str | None = None
    term_column: str | None = None
    code_column: str | None = None
    label_column: str | None = None
    delimiter: str | None = None


def parse_plain(arguments: Sequence[str]) -> Request | None:
    """Inputs, `--flag` and `--option value`. Anything else, such as help or a slip, gives None."""
    fields = {f"--{name.replace('_', '-')}": name for name in Request._fields[1:]}
    values: dict[str, Any] = {}
    words = iter(arguments)
    for word in words:
        if word == "-" or not word.startswith("-"):
            values.setdefault("inputs", []).append(word)
            continue
        if (name := fields.get(word)) is None:
            return None
        kind = Request.__annotations__[name]
        kind = (get_args(kind) or [kind])[0]
        try:
            if get_args(kind):
                values.setdefault(name, []).append(get_args(kind)[0](next(words)))
            else:
                values[name] = True if kind is bool else kind(next(words))
        except (StopIteration, ValueError):
            return None
    return Request(**values)
