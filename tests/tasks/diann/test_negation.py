from pathlib import Path

import pytest

from baselines.records import Mention
from baselines.tasks.diann.markup import Markup, parse, render
from baselines.tasks.diann.negation import find_scopes


def rescoped(tagged, lang):
    text, dis, _, _ = parse(tagged, Path("abstract.txt"))
    scopes = find_scopes(text, [Mention(a, b, text[a:b]) for a, b in dis], lang)
    return render(Markup(text, dis, [s.span for s in scopes], [s.cue for s in scopes]))


@pytest.mark.parametrize(
    ("lang", "tagged"),
    [
        ("en", "Adults <scp><neg>without</neg> <dis>aphasia</dis></scp> were seen."),
        ("en", "Adults <scp>with <neg>no</neg> <dis>aphasia</dis> or <dis>ataxia</dis></scp>."),
        ("en", "They did <scp><neg>not</neg> have <dis>aphasia</dis> at discharge</scp>."),
        (
            "en",
            "<scp><neg>No</neg> <dis>aphasia</dis></scp>, "
            "<scp><neg>no</neg> <dis>ataxia</dis></scp>.",
        ),
        ("en", "We found no link between age and <dis>deafness</dis>."),
        ("en", "They had no family history of <dis>deafness</dis>."),
        ("en", "There was no\n<dis>deafness</dis>."),
        ("en", "<dis>Deafness</dis> was ruled out."),
        ("es", "Niños <scp><neg>sin signos</neg> de <dis>sordera</dis></scp> fueron vistos."),
        ("es", "Desaparición de la <dis>afasia</dis>."),
    ],
)
def test_scopes(lang, tagged):
    assert rescoped(tagged, lang) == tagged
