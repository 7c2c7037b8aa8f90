import openpyxl
import pytest

from baselines import InputError
from baselines.formats.terms import Columns
from baselines.lexicon.sources import read_vocabulary
from baselines.limits import MAX_TERMS

ROWS = [("riñón", "0016070"), ("NA", "1E10"), ("año", "N28.9")]


@pytest.fixture
def read(tmp_path):
    def read(content, name="terms.csv", lang="es", **columns):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        entries = read_vocabulary(tmp_path / name, lang, columns=Columns(**columns))
        return [(entry.term, *entry.codes) for entry in entries]

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "top",
    [
        "",
        "term|code\n",
        "sep=|\nTERM|Code\n",
        "Terms|\n|\nTérmino|Código\n",
        'Our "list, v2\nterm|code\n',
        "Dolencia|Código\n",
        "Dolencia|Clave\n",
    ],
)
def test_tables_as_people_save_them(read, encoding, delimiter, top):
    text = top + "".join(f"{term}|{code}\n\n" for term, code in ROWS)
    assert read(text.replace("|", delimiter).replace("\n", "\r\n").encode(encoding)) == ROWS


def test_one_short_line_in_windows_1252(read):
    assert read("riñón;año".encode("cp1252")) == read("riñón;año") == [("riñón",), ("año",)]


@pytest.mark.parametrize(
    "terms",
    [
        ["diabetes mellitus, tipo 2"],
        ["diabetes, type", "fractura, cerrada"],
        ["tos", "birth, term", "dolor, agudo"],
        ["1,25-dihidroxivitamina D", "2,4-dinitrofenol"],
        ["tos", "t(9;22)", "plaquetas 50,000", "N,N-dimetiltriptamina", "#NOF", "NA"],
        ['"tennis" elbow', "dolor, agudo", "tos"],
    ],
)
@pytest.mark.parametrize("header", ["", "Term\n", "My list\n\nterm\n"])
def test_commas_inside_terms_do_not_split(read, terms, header):
    assert read(header + "\n".join(terms)) == [(term,) for term in terms]


def test_stray_quotes_in_a_tab_separated_table(read):
    assert read('term\tcode\n"tennis" elbow\tM77.1\n5" cut\tT14\n"a ""b"""\tX00\n') == [
        ('"tennis" elbow', "M77.1"),
        ('5" cut', "T14"),
        ('a "b"', "X00"),
    ]


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("term,snomed_code\ntos,49727002\n", ("tos", "49727002")),
        ("HPO id,term\nHP:0012735,tos\n", ("tos", "HP:0012735")),
        ("id,term\n1,tos\n100,asma\n", ("tos",)),
        ("term,code system\ntos,SNOMED\n", ("tos",)),
        ("tos;C1\nasma;C2\n", ("tos", "C1")),
        ("fractura, C1\nfractura, C2\n", ("fractura, C1",)),
        ("tos\tR05\tSigno\nasma\tJ45\tEnfermedad\n", ("tos", "R05")),
    ],
)
def test_codes_under_other_headers_or_none(read, content, first):
    assert read(content)[0] == first


@pytest.mark.parametrize("code", ["9,00E+17", "1.00E+10", "9.00000000000207e+17"])
def test_a_code_that_a_spreadsheet_has_rounded_is_refused(read, code):
    with pytest.raises(InputError, match="line 3: a spreadsheet has turned"):
        read(f"term;code\ntos;1E10\nasma;{code}\n")


def test_several_codes_and_synonyms(read):
    found = read("term,code,synonyms\ntos,R05|R05.9,tusis; tos seca\n")
    assert found == [(term, "R05", "R05.9") for term in ("tos", "tusis", "tos seca")]


@pytest.mark.parametrize(
    ("content", "option", "chosen", "first"),
    [
        ("preterm\nterm\n", "--term-column", {"term": "1"}, ("preterm",)),
        ("Births\nterm\ntos\n", "--term-column", {"term": "term"}, ("tos",)),
        ("tos,seca\ndolor,agudo\n", "--delimiter none", {"delimiter": "\0"}, ("tos,seca",)),
        ("es,en,code\ntos,cough,R05\n", "--term-column", {"term": "en"}, ("cough", "R05")),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, content, option, chosen, first):
    with pytest.raises(InputError, match=option):
        read(content)
    assert read(content, **chosen)[0] == first


def test_a_workbook_keeps_the_zeros_that_it_shows(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Our terms"], [], ["Term", "Code"], ["derivación", 16070], ["NA", "1E10"]]:
        book.active.append(row)
    book.active["B4"].number_format = "0000000"
    book.save(tmp_path / "terms.xlsx")
    entries = read_vocabulary(tmp_path / "terms.xlsx", "es")
    assert [(e.term, *e.codes) for e in entries] == [("derivación", "0016070"), ("NA", "1E10")]


def test_code_lists_in_either_language(read):
    codes = "A00.9\tCólera\tCholera\n0016\t\t\n0BH1\tInserción\tInsertion\n"
    assert read(codes) == [("Cólera", "a00.9"), ("Inserción", "0bh1")]
    assert read(codes, lang="en") == [("Cholera", "a00.9"), ("Insertion", "0bh1")]


def test_labels_are_not_taken_for_english_descriptions(read):
    table = "R50.9\tfever\tsymptom\nJ45\tasthma\tdisease\n"
    with pytest.raises(InputError, match="--term-column"):
        read(table, lang="en")
    assert read(table, lang="en", term="2", code="1") == [("fever", "R50.9"), ("asthma", "J45")]


def test_drugbank_with_synonyms(read):
    vocabulary = "DrugBank ID,Common name,CAS,Synonyms\nDB1,Aspirin,1-2,Aspirina | Aspirin\n"
    assert read(vocabulary) == [("Aspirin", "DB1"), ("Aspirina", "DB1")]


def test_umls_by_language_without_suppressed_names(read):
    names = [("ENG", "Cough", "N"), ("SPA", "tos", "N"), ("SPA", "tos", "N"), ("SPA", "tusis", "O")]
    rows = "".join(f"C0010200|{a}|P|L|PF|S|Y|A||||MSH|MH|D|{b}|0|{c}||\n" for a, b, c in names)
    assert read(rows, "MRCONSO.RRF") == [("tos", "C0010200")]


def test_lists_by_name():
    assert "enalapril" in {entry.term for entry in read_vocabulary("drugs", "it")}
    assert ("A00.9",) in {entry.codes for entry in read_vocabulary("icd10cm", "en")}
    with pytest.raises(InputError, match="ships in en, es"):
        read_vocabulary("disabilities", "it")
    with pytest.raises(InputError, match="no such file"):
        read_vocabulary("drogs", "es")


def test_too_many_terms_are_refused(read):
    with pytest.raises(InputError, match="past the limit"):
        read(b"a\n" * (MAX_TERMS + 100))


def test_the_real_vocabularies(data):
    sizes = {"codiesp-D_codes.tsv": 71_486, "codiesp-P_codes.tsv": 87_170 - 11_381}
    for name, size in sizes.items():
        assert len(read_vocabulary(data / "vocabularies" / name, "es")) == size
