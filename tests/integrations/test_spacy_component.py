import pickle
import subprocess
import sys

import spacy

from baselines import Tagger

TEXT = "Niega fiebre. Tiene dolor lumbar."
TERMS = ["fiebre", "dolor", "dolor lumbar"]


def test_spans_hold_every_mention_and_ents_the_longest():
    nlp = spacy.blank("es")
    nlp.add_pipe("baselines", config={"terms": TERMS, "settings": {"nested": True}})
    expected = Tagger.from_terms(TERMS, "es", nested=True).tag(TEXT)
    for doc in [nlp(TEXT), *nlp.pipe([TEXT, TEXT])]:
        assert [span._.mention for span in doc.spans["baselines"]] == [
            m._asdict() for m in expected
        ]
        assert [ent.text for ent in doc.ents] == ["fiebre", "dolor lumbar"]


def test_the_component_can_be_sent_to_another_process():
    nlp = spacy.blank("es")
    sent = nlp.add_pipe("baselines", config={"terms": TERMS, "context": True, "fuzzy": True})
    received = pickle.loads(pickle.dumps(sent))
    assert received(nlp.make_doc(TEXT)).ents[0]._.mention == nlp(TEXT).ents[0]._.mention


def test_earlier_entities_stay():
    nlp = spacy.blank("es")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PART", "pattern": "lumbar"}])
    nlp.add_pipe("baselines", config={"terms": TERMS})
    assert [(e.text, e.label_) for e in nlp(TEXT).ents] == [("fiebre", "TERM"), ("lumbar", "PART")]


def test_a_saved_pipeline_needs_neither_its_files_nor_an_import(tmp_path):
    terms, cues = tmp_path / "terms.csv", tmp_path / "cues.tsv"
    terms.write_text("term,code\ndolor,R52\n")
    cues.write_text("phrase\tattribute\tvalue\ntiene\tuncertainty\tyes\n")
    config = {"terms": str(terms), "context": True, "cues": [str(cues)]}
    nlp = spacy.blank("es")
    nlp.add_pipe("baselines", config=config)
    nlp(TEXT)
    terms.unlink()
    cues.unlink()
    nlp.to_disk(tmp_path / "nlp")
    code = (
        f"import spacy; [ent] = spacy.load('nlp')({TEXT!r}).ents;"
        "print(ent.kb_id_, ent._.mention['attributes']['uncertainty']['value'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path) == b"R52 yes\n"
    copy = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert copy(TEXT).ents[0]._.mention == nlp(TEXT).ents[0]._.mention
