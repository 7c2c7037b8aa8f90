"""The entry or rule behind each mention of a run, in a file beside the native output."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import orjson

from baselines.errors import InputError
from baselines.experiments.hashes import content_hash
from baselines.formats.files import replacing_file
from baselines.records import Document, Mention


def trace_path(out: Path) -> Path:
    out = out.resolve()
    return out.parent / f"{out.name}.trace.jsonl"


def write_trace(documents: Iterable[Document], out: Path) -> None:
    with replacing_file(trace_path(out)) as file:
        file.write(_header(out))
        for document in documents:
            for mention in document.mentions:
                row = {
                    "id": document.id,
                    "start": mention.start,
                    "end": mention.end,
                    "codes": mention.codes,
                    "term": mention.term,
                    "source": mention.source,
                    "score": round(float(mention.score), 4),
                }
                file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))


def is_our_output(out: Path) -> bool:
    """Whether a run wrote this, and nobody has changed it since."""
    if not trace_path(out).is_file():
        return False
    with trace_path(out).open("rb") as file:
        return file.readline().rstrip() == _header(out).rstrip()


def read_trace(out: Path) -> dict[str, list[Mention]]:
    """Each document's mentions, without their texts. Empty if the output is not ours."""
    if not is_our_output(out):
        return {}
    mentions = defaultdict(list)
    for number, line in enumerate(trace_path(out).read_bytes().splitlines()[1:], 2):
        try:
            row = orjson.loads(line)
            mention = Mention(
                int(row["start"]),
                int(row["end"]),
                "",
                codes=tuple(row["codes"]),
                term=str(row["term"]),
                source=str(row["source"]),
                score=float(row["score"]),
            )
            mentions[row["id"]].append(mention)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError("a damaged trace: delete it", trace_path(out), number) from error
    return dict(mentions)


def _header(out: Path) -> bytes:
    return orjson.dumps({"output_sha256": content_hash(out)}, option=orjson.OPT_APPEND_NEWLINE)
