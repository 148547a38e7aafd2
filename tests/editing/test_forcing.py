"""Terms scope in a language without a grammar, given what a model writes freely and when it is forced."""

import pytest

from redraft import Entry, Glossary, Segment
from redraft.core.language_tags import Languages
from redraft.core.options import DEFAULTS
from redraft.editing.draft_rewriter import DraftRewriter
from redraft.editing.forcing_rewriter import ForcingRewriter
from redraft.editing.pipeline import Pipeline
from redraft.models.folder import BUNDLED
from redraft.models.seq2seq.tokenizer import Tokenizer
from redraft.terms.judging import Judge
from redraft.terms.matching import matcher_for

DRAFT = "Hier il a vite fermé le <b>petit portail</b> vert du jardin."
PLAIN = "Hier il a vite fermé le petit portail vert du jardin."


class Scripted:
    words = Tokenizer.of_folder(BUNDLED).words

    def __init__(self, free, forced):
        self._outputs = free, forced

    def post_edit(self, source, hints, draft, forced=()):
        return self._outputs[bool(forced)]


@pytest.mark.parametrize(
    ("free", "forced", "output"),
    [
        (
            "Hier elle a vite fermé la petite porte verte du parc.",
            None,
            "Hier il a vite fermé la <b>petite porte</b> verte du jardin.",
        ),
        (PLAIN, "Hier il a vite fermé le grand porte vert du jardin.", DRAFT.replace("portail", "porte")),
        (PLAIN, "Hier il a vite fermé le petit portail porte vert du jardin.", DRAFT),
        (None, None, DRAFT),
    ],
)
def test_only_the_term_and_what_agrees_with_it_are_taken(free, forced, output):
    matcher, model = matcher_for(Languages("en", "fr")), Scripted(free, forced)
    rewriters = ForcingRewriter(model, matcher.target_language), DraftRewriter(model, matcher.target_language, 0.5)
    segment = Segment("He shut the small green door.", DRAFT)
    result, _ = Pipeline(Judge(matcher, None), *rewriters).run(segment, Glossary([Entry("door", "porte")]), DEFAULTS)
    assert (result.output, result.terms[0].status) == (output, "unresolved" if output == DRAFT else "fixed")
