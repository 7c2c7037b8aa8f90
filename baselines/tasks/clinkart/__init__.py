"""CLinkaRT and TESTLINK: link each laboratory result or measurement to its test."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from baselines.errors import InputError
from baselines.formats.pubtator import read_pubtator, write_pubtator
from baselines.lexicon.sources import read_vocabulary
from baselines.records import Document
from baselines.scoring.metrics import Evaluation
from baselines.settings import Options
from baselines.tasks.base import Job, Prediction, ScoreOptions, Task
from baselines.tasks.clinkart.official import VocabularyTransfer
from baselines.tasks.clinkart.scorer import evaluate
from baselines.tasks.clinkart.tokens import Sentence, Tokenised, own_sentences, read_sentences
from baselines.tasks.clinkart.tuned import GrammarLinker
from baselines.tasks.clinkart.wordlists import WordLists


@dataclass(frozen=True)
class ClinkartOptions(Options):
    method: Literal["vocabulary", "grammar"] = "grammar"
    tokens: Literal["organisers", "own"] = "organisers"
    min_score: float = 0.0
    head_last: tuple[str, ...] = ()


class Clinkart(Task[ClinkartOptions]):
    options_type = ClinkartOptions
    # The tuned profile can do with the shipped examples alone.
    needs_training = False
    suffix = ".txt"
    accepts = frozenset({"tokens", "vocabularies"})

    def __init__(self, name: str):
        super().__init__(name)
        self._sentences: dict[tuple[str, str], list[Sentence]] = {}

    def read_input(self, path: Path, job: Job[ClinkartOptions]) -> list[Document]:
        return [self.unlabelled(document) for document in self.read_annotated(path, job)]

    def read_annotated(self, path: Path, job: Job[ClinkartOptions]) -> list[Document]:
        path = _pubtator_file(path)
        documents = _read_some(path)
        if job.options.tokens == "organisers":
            beside = path.with_name(f"{path.stem}_tokenized")
            # A named folder wins, so it comes last.
            files = _token_files(beside) | (_token_files(job.tokens) if job.tokens else {})
            for name, text, *_ in documents:
                if name in files:
                    self._sentences[name, text] = read_sentences(files[name], text)
        return documents

    def predict(
        self, training: Sequence[Document], documents: Sequence[Document], job: Job[ClinkartOptions]
    ) -> Prediction:
        if job.tokens and not _token_files(job.tokens).keys() & {d.id for d in documents}:
            raise InputError("holds no token file (ID.tsv) for any input document", job.tokens)
        if (training or job.options.method == "vocabulary") and not any(
            d.relations for d in training
        ):
            raise InputError("no links to learn from: --train needs a file with REL lines")
        examples = [self._tokenised(d, job.lang) for d in sorted(training, key=lambda d: d[:2])]
        model: VocabularyTransfer | GrammarLinker
        tests = [e.term for name in job.vocabularies for e in read_vocabulary(name, job.lang)]
        if job.options.method == "vocabulary":
            model = VocabularyTransfer(examples, tests)
        else:
            lists = WordLists(job.lang, job.lang in job.options.head_last, tests)
            model = GrammarLinker(examples, lists, job.options.min_score)
        linked = [model.link(self._tokenised(document, job.lang)) for document in documents]
        return Prediction(linked, model.digest)

    def _tokenised(self, document: Document, lang: str) -> Tokenised:
        given = self._sentences.get((document.id, document.text))
        return Tokenised(document, given or own_sentences(document.text, lang))

    def write(self, documents: Sequence[Document], out: Path, job: Job[ClinkartOptions]) -> None:
        write_pubtator(documents, out)

    def score(self, gold: Path, predicted: Path, options: ScoreOptions) -> Evaluation:
        gold = _pubtator_file(gold)
        wanted = _read_some(gold)
        if not any(document.relations for document in wanted):
            raise InputError("the gold file has no REL lines", gold)
        texts = {document.id: document.text for document in wanted}
        return evaluate(wanted, read_pubtator(_pubtator_file(predicted), texts))


def _pubtator_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    files = sorted(path.glob("[!.]*.txt"))
    if len(files) != 1:
        raise InputError(f"holds {len(files)} .txt files: name the PubTator file itself", path)
    return files[0]


def _read_some(path: Path) -> list[Document]:
    if documents := read_pubtator(path):
        return documents
    raise InputError("holds no document: expected lines such as 'ID|t|text'", path)


def _token_files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in folder.glob("*.tsv")}


def task_for(name: str) -> Clinkart:
    return Clinkart(name)
