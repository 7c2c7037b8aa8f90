import shutil

import pytest

from baselines import Document, Mention
from baselines.formats.exports import export

FLAGS = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def show(browser, tmp_path):
    """Opens the page for some documents. It must raise no error and ask for nothing else."""
    page, path, events = browser.new_page(), tmp_path / "review.html", []
    page.on("pageerror", lambda error: events.append(str(error)))
    page.on("console", lambda message: events.append(message.text))
    page.on("request", lambda request: events.append(request.url))

    def open_page(documents):
        export(documents, "html", path, lang="es")
        page.goto(path.as_uri())
        return page

    yield open_page
    page.close()
    assert events == [path.as_uri()]


def texts(page, selector=".text mark"):
    return page.locator(selector).all_text_contents()


def test_highlights_sit_on_the_right_words(show, awkward):
    page = show(awkward)
    assert texts(page) == [m.text for document in awkward for m in document.mentions]
    assert texts(page, ".text") == [document.text for document in awkward]


def test_markup_in_any_field_stays_text(show):
    text = "</script><script>document.title='ran'</script><!--<img src=x>"
    attributes = {text: {"value": text, "cues": [[0, 9]]}}
    mention = Mention(0, len(text), text, text, (text,), text, text, attributes=attributes)
    page = show([Document(text, text, [mention])])
    page.hover(".text mark")
    for place in (".text", "article h2 span:first-child", "#labels mark", "#terms td button"):
        assert texts(page, place) == [text]
    assert texts(page, "#details dd")[:3] == [text] * 3
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    assert page.title() == "Review of mentions"


def test_hover_shows_term_code_score_and_cue(show, rich):
    page = show([rich])
    assert texts(page, ".text .negated") == ["fiebre"]
    page.hover(".text .negated")
    assert texts(page, "#details dd") == [
        "fiebre",
        "SYMPTOM",
        "R50.9, 0016070",
        "0.75",
        "yes (cue: Niega)",
    ]
    page.focus(".text mark:text-is('mama')")
    assert texts(page, "#details dd").count("Cáncer de mama → mama") == 2


def test_labels_have_their_own_colours_and_filters_apply(show, rich):
    page = show([rich])
    colours = "marks => marks.map(mark => getComputedStyle(mark).backgroundColor)"
    assert len(set(page.locator("#labels mark").evaluate_all(colours))) == 3
    assert texts(page) == ["fiebre", "Cáncer", " de ", "mama", "de colon"]
    page.get_by_label("TUMOUR").uncheck()
    assert texts(page) == ["fiebre", "mama"]
    page.fill("#score", "0.8")
    assert texts(page) == texts(page, "#terms td button") == ["mama"]


def test_a_thousand_documents_are_paged_searched_and_counted(show, note):
    documents = [note(f"n{at}", "Con tos y fiebre. " * 150, "tos") for at in range(999)]
    page = show([*documents, note("last", "Un cólico.", "cólico")])
    assert texts(page, "#terms td") == ["tos", "999", "", "cólico", "1", ""]
    assert page.locator("article").count() == 20
    page.click("#next")
    assert texts(page, "#position") == ["Documents 21–40 of 1,000"]
    page.click("#terms td button:text-is('cólico')")
    assert texts(page, ".text") == ["Un cólico."]
    page.click("#all-terms")
    assert texts(page, "#summary") == ["1,000 mentions in 1,000 documents"]
    page.fill("#search", "COLICO")
    assert texts(page, ".text") == ["Un cólico."]


def test_a_long_document_comes_in_parts(show, note):
    document = note("long", "x" + "🤒" * 20_000 + " tos", "tos")
    page = show([document])
    assert texts(page) == []
    page.click("article button")
    assert (texts(page), texts(page, ".text")) == (["tos"], [document.text])


def test_a_chosen_term_is_shown_in_excerpts(show, note):
    document = note("n", "a" * 500 + " tos " + "b" * 500, "tos")
    page = show([document])
    page.click("#terms td button")
    assert texts(page, ".text p") == [f"…{'a' * 99} tos {'b' * 99}…"]
    page.click("article button")
    assert texts(page, ".text") == [document.text]
