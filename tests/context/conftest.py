import re

import pytest

from baselines import Tagger


@pytest.fixture
def read():
    """Tag a text whose mentions stand in braces; give each one's `value:cue` for an attribute."""

    def read(marked, attribute, lang="en", **options):
        terms = [term.partition("=")[0] for term in re.findall(r"{(.*?)}", marked, re.DOTALL)]
        text = re.sub(r"=[^{}]*}|[{}]", "", marked)
        mentions = Tagger.from_terms(terms, lang, context=True, **options).tag(text)
        assert [mention.text for mention in mentions] == terms
        found = (mention.attributes.get(attribute) for mention in mentions)
        return [
            ":".join([one["value"], *(text[start:end] for start, end in one["cues"])])
            if one
            else ""
            for one in found
        ]

    return read


@pytest.fixture
def check(read):
    """`{fever=yes:No}` expects that value and cue; a bare `{fever}` expects the default."""

    def check(marked, attribute, lang="en", **options):
        wanted = [term.partition("=")[2] for term in re.findall(r"{(.*?)}", marked, re.DOTALL)]
        assert read(marked, attribute, lang, **options) == wanted

    return check
