import pytest

NEGATIONS = [
    "Denies {fever=yes:Denies}, {chills=yes:Denies} or {cough=yes:Denies}.",
    "No {fever=yes:No}, chills, night sweats or {cough=yes:No}.",
    "No {icterus=yes:No}, {JVD} to 10 cm.",
    "No {fever=yes:No}. {Cough} persists.",
    "No {fever=yes:No} but {cough}.",
    "No {fever=yes:No}; {cough}.",
    "No {fever=yes:No} and {cough} is worse.",
    "{Cough} (no {fever=yes:no}) and {rash}.",
    "1) No {fever=yes:No} 2) {Cough}",
    "No change in the {nodule}.",
    "No cause of the {anemia} was found.",
    "No other causes of {anemia}, such as {bleeding=yes:No}.",
    "No association between age and {dementia}.",
    "No findings suggestive of {pneumonia=yes:No}.",
    "No {fever=yes:No}, possible {pneumonia}.",
    "{Pneumonia} is not excluded.",
    "{Non-Hodgkin lymphoma} and {anemia}.",
    "No T.B. {Cough} today.",
    "An echo ruled out {endocarditis=yes:ruled out}.",
    "{Ischemia=yes:ruled out} was ruled out in view of the {pain}.",
    # Lines
    "There is no evidence of\n{pneumonia=yes:no evidence of}.",
    "On questioning she denies having had any recent\r\n{fever=yes:denies}.",
    "No {fever=yes:No}\n{Cough} for a week",
    "no {fever=yes:no}\n{cough}",
    "- no fever or chills since she left the hospital\n- {cough}",
    "Denies\n\n{Cough}",
    "Denies:\n- {fever=yes:Denies}\n- {cough=yes:Denies}\nReports:\n- {rash}",
    # Forms
    "{Diabetes=yes:no}: no\n{Asthma}: yes",
    "{Fever=yes:no}: no {Cough}: yes",
    "{Fever=yes:No}? No. {Cough}? Yes.",
    "{Diabetes=yes:No}\tNo\n{Asthma}\tYes",
    "{Fever}: no {chills=yes:no}.",
    "{Fever=yes:(-)} (-), {cough} (+).",
]


@pytest.mark.parametrize("text", NEGATIONS)
def test_negation(check, text):
    check(text, "negation")


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("es", "{Linfoma no Hodgkin} con {anemia}."),
        ("es", "No {fiebre=yes:No}, sí {tos}."),
        ("es", "Sin {fiebre=yes:Sin}, {dolor} abdominal difuso y {tos} seca."),
        ("es", "No vómitos, {dolor} costal, no fiebre ni {tos=yes:no}."),
        ("es", "{HTA=yes:no} no, {DM} sí."),
        ("it", "Non {angor=yes:Non}, {dispnea=yes:Non} e {cardiopalmo=yes:Non}."),
        ("es", "{Masa} no móvil y {úlcera}."),
        ("es", "La {tos} no ha desaparecido."),
        ("it", "{Frattura} non scomposta del radio e {lussazione}."),
        ("it", "{Dolore} non associato a {nausea=yes:non} e {vomito=yes:non}."),
        ("it", "La {febbre} non si è risolta."),
        ("es", "Descartó un {linfoma=yes:Descartó} y confirmó la {sarcoidosis}."),
        ("it", "Escludeva un {linfoma=yes:Escludeva} e confermava la {sarcoidosi}."),
        ("it", "Mancata risoluzione della {polmonite}."),
        ("it", "Non è affetta da {asma=yes:Non}."),
        ("it", "Non fumatore, affetto da {asma}."),
        ("it", "{Febbre=yes:non} e {tosse=yes:non} non sono state riferite."),
        ("it", "In assenza di {febbre=yes:assenza di}, il paziente ha sviluppato {tosse}."),
        ("it", "Non ha {febbre=yes:Non} ma ha {tosse}."),
    ],
)
def test_negation_in_other_languages(check, lang, text):
    check(text, "negation", lang)


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "2012: {stroke=date:2012}.\n2018: {gout=date:2018} and {anemia=date:2018}."),
        ("en", "Two days ago, {fever=date:Two days ago}. {Cough}."),
        ("en", "{Fever=date:yesterday} yesterday, {cough}."),
        ("it", "Da tre giorni {febbre=duration:tre giorni}, {tosse=duration:tre giorni}."),
    ],
)
def test_a_time_that_opens_a_sentence_covers_its_list(check, lang, text):
    check(text, "temporal_expression", lang)


@pytest.mark.parametrize("lang", ["en", "es", "it"])
def test_both_alternatives_are_uncertain(check, lang):
    check("{TBC=yes:vs} vs {sarcoidosis=yes:vs}.", "uncertainty", lang)


def test_question_mark(check):
    check("Fever, ?{sepsis=yes:?}. {Cough}? No.", "uncertainty")


@pytest.mark.parametrize(
    "text",
    [
        "Family history:\n{Gout=family_member:Family history}\nMedical history:\n{Asthma}",
        "FAMILY HISTORY\n\n{Gout=family_member:FAMILY HISTORY}\n\n{Fever} began today.",
        "Family history: {gout=family_member:Family history}. Lungs: {crackles}.",
        "Family history: {gout=family_member:Family history}. He presents with {fever}.",
    ],
)
def test_a_family_section_ends(check, text):
    check(text, "subject")


def test_sections_give_doctime(check):
    text = "PMH:\n{Gout=before}\n\nExam:\nLungs: {rales=overlap}\n\nInstructions:\n{Pain=after}"
    check(text, "doctime")


def test_a_condition_opens_a_list(check):
    text = "Return for any of these:\n- {fever=true:Return for}\n\nYou had {gout}."
    check(text, "conditional")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("ECHO_REPORT", "A {thrombus=overlap}."),
        ("DISCHARGE_SUMMARY", "A {thrombus=before_overlaps}."),
        ("ECHO_REPORT", "{Angina=before} on 2016-04-11."),
        ("ECHO_REPORT", "{Angina=overlap} on 2016-04-12."),
        ("ECHO_REPORT", "{Hernia=after} repair on May 3."),
        ("ECHO_REPORT", "{Angina=before} on December 3."),
        ("ECHO_REPORT", "{Hernia=after} repair on 13/05/16."),
        ("ECHO_REPORT", "{Angina=before} on 01/05/2016."),
    ],
)
def test_header(check, kind, text):
    check(f"1 |||| 2 |||| 3 |||| {kind} |||| 2016-04-12 00:00:00.0 |||| ||||\n{text}", "doctime")
