"""Each grammar on its sites.txt. The term's place is given, so these do not depend on the aligner."""

import re
from pathlib import Path

import pytest

from redraft import Entry
from redraft.core.ports import Site
from redraft.core.spans import Span, apply_changes, right_to_left
from redraft.editing.loading import encoder_models
from redraft.languages.lookup import language_for


def cases():
    for code in ("es", "fr", "it", "pt"):
        for line in (Path(__file__).parent.parent / code / "sites.txt").read_text(encoding="utf-8").splitlines():
            if not line.startswith("#"):
                yield pytest.param(code, *line.split(" | "), id=f"{code}: {line.split(' | ')[0]}")


def repaired(code, marked, target):
    word, *fields = target.split(",")
    entry = Entry(target=word, **{"source": "term"} | dict(field.split(":") for field in fields))
    draft, site = re.sub(r"[\[\]]", "", marked), Site(Span(marked.index("["), marked.index("]") - 1))
    repairs = language_for(code).grammar(encoder_models().analyser).repairs(entry, draft, site)
    if not repairs:
        return "-"
    result = apply_changes(draft, right_to_left(min(repairs, key=lambda repair: repair.penalty).changes))
    assert language_for(code).find(entry, result)
    return result


@pytest.mark.parametrize(("code", "marked", "target", "expected"), list(cases()))
def test_site(code, marked, target, expected):
    assert repaired(code, marked, target) == expected
