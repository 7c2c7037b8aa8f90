import re

import pytest

from baselines.context.attributes import VALUES

EXAMPLES = {
    "negation": {
        "en": ["No {cough=yes:No}.", "{Pneumonia=yes:ruled out} was ruled out."],
        "es": ["Sin {fiebre=yes:Sin} ni {tos=yes:Sin}.", "No se observa {derrame=yes:No}."],
        "it": ["Non {febbre=yes:Non} né {tosse=yes:Non}.", "{Soffi=yes:assenti} assenti."],
    },
    "subject": {
        "en": [
            "Dad had {MI=family_member:Dad}.",
            "Her husband has {flu=other:husband}.",
            "The donor had {hepatitis=donor_other:donor}.",
            "The donor sister had {hepatitis=donor_family_member:donor sister}.",
            "Her daughter reports {confusion}.",
            "{Diabetes=family_member:mother} in her mother.",
        ],
        "es": [
            "Madre con {diabetes=family_member:Madre}.",
            "Su marido tuvo {gripe=other:marido}.",
            "El donante tenía {hepatitis=donor_other:donante}.",
            "Hermana donante con {hepatitis=donor_family_member:Hermana donante}.",
        ],
        "it": [
            "Familiarità per {diabete=family_member:Familiarità}.",
            "La moglie ha la {febbre=other:moglie}.",
            "Il donatore aveva un'{epatite=donor_other:donatore}.",
            "Fratello donatore con {epatite=donor_family_member:Fratello donatore}.",
        ],
    },
    "uncertainty": {
        "en": [
            "Possible {pneumonia=yes:Possible}.",
            "{Fever}, likely due to {pneumonia=yes:likely}.",
            "{Abscess=yes:cannot be fully excluded} cannot be fully excluded.",
        ],
        "es": ["No se descarta {neumonía=yes:No se descarta}."],
        "it": ["Sospetta {polmonite=yes:Sospetta}."],
    },
    "course": {
        "en": [
            "{Bleeding=resolved:abated} abated.",
            "The {rash=changed:changed} has changed.",
            "{Pain=increased:increased} increased.",
            "The {effusion=decreased:decreased} has decreased.",
            "{Cough=improved:improving} is improving.",
            "Worsening {dyspnea=worsened:Worsening}.",
            "The {rash} has not improved.",
        ],
        "es": [
            "La {fiebre=resolved:cedió} cedió.",
            "{Dolor=changed:cambiante} cambiante.",
            "Aumento del {edema=increased:Aumento}.",
            "El {derrame=decreased:disminuido} ha disminuido.",
            "Mejoría de la {tos=improved:Mejoría}.",
            "{Disnea=worsened:progresiva} progresiva y {fiebre}.",
        ],
        "it": [
            "La {febbre=resolved:risolta} si è risolta.",
            "Il {dolore=changed:cambiato} è cambiato.",
            "Aumento dell'{edema=increased:Aumento}.",
            "Il {versamento=decreased:ridotto} è ridotto.",
            "Miglioramento della {tosse=improved:Miglioramento}.",
            "{Dispnea=worsened:ingravescente} ingravescente.",
        ],
    },
    "severity": {
        "en": [
            "{Infection=severe:severe} is severe.",
            "Mild {nausea=slight:Mild} and {fever}.",
            "{Regurgitation=moderate:moderate}, moderate.",
            "{Severe sepsis=severe:Severe}.",
            "Small bowel {obstruction}.",
        ],
        "es": [
            "{Dolor=severe:intenso} intenso, {edema=slight:leve} leve.",
            "{Estenosis=moderate:moderada} aórtica moderada.",
        ],
        "it": [
            "Grave {anemia=severe:Grave} e lieve {edema=slight:lieve}.",
            "{Stenosi=moderate:moderato} di grado moderato.",
        ],
    },
    "conditional": {
        "en": ["Return if {nausea=true:if} occurs.", "Senna prn {constipation=true:prn}."],
        "es": ["Paracetamol si {dolor=true:si}.", "No {tos}, sí {fiebre}."],
        "it": ["In caso di {febbre=true:In caso di} tornare."],
    },
    "generic": {
        "en": ["Seen in the {pain=true:clinic} clinic.", "The risk of {stroke=true:risk of}."],
        "es": ["Vacunación contra la {gripe=true:Vacunación contra}."],
        "it": ["Alto rischio di {ictus=true:rischio di}."],
    },
    "body_location": {
        "en": [
            "{Facial lesions=CUI-less:Facial}.",
            "Facial {lesions=CUI-less:Facial}.",
            "{Fever} and {pain=CUI-less:knee} in the left knee.",
            "Abdomen: soft, flat, no {masses=CUI-less:Abdomen}.",
        ],
        "es": ["{Dolor=CUI-less:hombro} en el hombro."],
        "it": ["{Dolore=CUI-less:spalla} alla spalla."],
    },
    "doctime": {
        "en": [
            "{Stroke=before} in 1999.",
            "History of {asthma=before}, now with {fever}.",
            "{Pain=before_overlaps} since Monday.",
            "Currently has {fever=overlap}.",
            "She will need surgery for the {hernia=after}.",
            "He has {fever}.",
        ],
        "es": [
            "Antecedentes de {gota=before}.",
            "{Tos=before_overlaps} desde hace dos días.",
            "Actualmente con {fiebre=overlap}.",
            "En caso de {fiebre=after}, volver.",
        ],
        "it": [
            "Pregresso {ictus=before}.",
            "{Tosse=before_overlaps} da tre giorni.",
            "Attualmente {febbre=overlap}.",
            "In caso di {febbre=after} tornare.",
        ],
    },
    "temporal_expression": {
        "en": [
            "{Flu=date:March 10} on March 10.",
            "{Flu=date:March 2019} in March 2019.",
            "{Fever=date:12/03/2020} on 12/03/2020.",
            "{Seizure=time:3 pm} at 3 pm.",
            "{Pain=duration:two weeks} for two weeks.",
            "{Headache=set:twice a week} twice a week.",
            "A 45-year-old with a 3/6 {murmur}.",
        ],
        "es": [
            "{Gripe=date:10 de marzo} el 10 de marzo.",
            "{Síncope=time:10:30} a las 10:30.",
            "{Tos=duration:3 días} de 3 días de evolución.",
            "{Cefalea=set:cada noche} cada noche.",
            "Varón de 45 años con {gota}.",
        ],
        "it": [
            "{Ictus=date:1999} nel 1999.",
            "{Sincope=time:ore 10:30} alle ore 10:30.",
            "{Tosse=duration:3 giorni} da 3 giorni.",
            "{Cefalea=set:ogni notte} ogni notte.",
        ],
    },
}
CASES = [
    (attribute, lang, text)
    for attribute, languages in EXAMPLES.items()
    for lang, texts in languages.items()
    for text in texts
]


@pytest.mark.parametrize(("attribute", "lang", "text"), CASES)
def test_value_and_cue(check, attribute, lang, text):
    check(text, attribute, lang)


@pytest.mark.parametrize("lang", ["en", "es", "it"])
@pytest.mark.parametrize("attribute", VALUES)
def test_every_value_has_an_example(attribute, lang):
    shown = set(re.findall(r"=([\w-]+)", " ".join(EXAMPLES[attribute][lang])))
    # No shipped cue says that a subject cannot be told; test_cues.py has one that does.
    assert shown == set(VALUES[attribute][1:]) - {"null"}
