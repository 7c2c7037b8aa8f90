import re

from baselines import Document, Mention, Tagger
from baselines.lexicon import storage
from baselines.lexicon.entries import Entry
from baselines.settings import Settings
from baselines.training.calibration import calibrate
from baselines.training.learn import train

SPANS = Settings(calibrate="spans", min_score=0.4)
CODES = Settings(calibrate="codes", min_score=0.35, variants=True, window=9, nested=True)


def annotated(*marked):
    """Documents from texts such as `con [fiebre|r50]`."""
    documents = []
    for number, text in enumerate(marked):
        mentions = []
        while match := re.search(r"\[([^]|]+)\|?([^]]*)\]", text):
            start, term, code = match.start(), match[1], match[2]
            mentions.append(Mention(start, start + len(term), term, "X", (code,) * bool(code)))
            text = text[:start] + term + text[match.end() :]
        documents.append(Document(str(number), text, mentions))
    return documents


def test_a_term_that_is_mostly_wrong_drops_out_and_comes_back_at_zero():
    documents = annotated("[masa] y [fiebre]", *["masa corporal y [fiebre]"] * 8)
    gazetteer = train(documents, [], "es", SPANS)
    assert [m.text for m in Tagger(gazetteer).tag("masa, fiebre")] == ["fiebre"]
    low, high = Tagger(gazetteer, min_score=0).tag("masa, fiebre")
    assert low.score < 0.4 < high.score


def test_a_listed_term_stands_until_people_keep_deleting_it():
    listed = [Entry("tos"), Entry("frío")]
    gazetteer = train(annotated(*["hace frío, [fiebre]"] * 3), listed, "es", SPANS)
    assert [m.text for m in Tagger(gazetteer).tag("frío y tos")] == ["tos"]


def test_codes_are_ranked_by_how_often_they_were_right():
    documents = annotated("[tos|b]", *["[tos|c]"] * 6, *["[tos|a]"] * 2)
    (mention,) = Tagger(train(documents, [], "es", CODES), min_score=0).tag("tos")
    assert mention.codes == ("c", "a", "b")
    assert mention.score == mention.code_scores[0] > mention.code_scores[1]


def test_a_term_is_never_tried_on_the_only_document_that_has_it():
    documents = annotated("[tos] y [asma]", "[tos]")
    _, words, held_out = calibrate(train(documents, [], "es", SPANS), documents, [])
    assert words.slices(held_out.start, held_out.end) == ["tos", "tos"]


def test_without_documents_a_gapped_match_is_only_a_guess():
    gazetteer = train([], [Entry("dolor de pie", codes=("a",))], "es", CODES)
    assert Tagger(gazetteer).tag("dolor leve del pie") == []
    assert len(Tagger(gazetteer).tag("dolor de pie")) == 1


def test_neither_saving_nor_the_order_of_documents_changes_anything(tmp_path):
    documents = annotated("[tos seca|a] y [Tos|b]", "[tos|b], [toses secas|a]", "tos muy seca")
    gazetteer = train(documents, [], "es", CODES)
    assert storage.digest(train(documents[::-1], [], "es", CODES)) == storage.digest(gazetteer)
    storage.save(gazetteer, tmp_path / "saved")
    text = "tos bastante seca, tos seca"
    assert Tagger.load(tmp_path / "saved").tag(text) == Tagger(gazetteer).tag(text) != []
