"""Findings that are written out, so that the tests of the reports do not depend on what discovery finds."""

import pytest

from redraft.core.entries import PartOfSpeech
from redraft.core.language_tags import DEFAULT_PAIR, Languages
from redraft.core.spans import Span
from redraft.terms.discovery.results import Consistency, Example, Inconsistency, Place, Rendering, SharedTarget

NOUN = PartOfSpeech.NOUN


def rendering(source, target, count, gender=None):
    places = tuple(Place("manual.xlf", f"s{number}", 10 * number) for number in range(1, count + 1))
    texts = f'🙂 <g id="1">See</g> {source}.', f"🙂 <img src=x> Siehe {target}."
    spans = (Span(len(text) - len(term) - 1, len(text) - 1) for text, term in zip(texts, (source, target), strict=True))
    return Rendering(source, target, NOUN, gender, count, places, (Example(*texts, *spans, places[0]),))


def term(source, *renderings):
    return Inconsistency(source, NOUN, tuple(rendering(source, *one) for one in renderings))


@pytest.fixture
def findings():
    german = (
        term("battery", ("Akku", 5, "m"), ("Batterie", 3, "f"), ("Zelle", 2, "f")),
        term("lid", ("Deckel", 4, "m"), ("Kappe", 1, "f")),
        term("=switch", ("Ein / Aus", 2), ("-Schalter", 1)),
    )
    shared = SharedTarget("Deckel", NOUN, (rendering("lid", "Deckel", 4, "m"), rendering("cover", "Deckel", 2, "m")))
    french = (term("lid", ("couvercle", 25, "m"), ("capot", 2, "m")),)
    return [Consistency(DEFAULT_PAIR, 40, german, (shared,)), Consistency(Languages("en", "fr"), 30, french, ())]
