"""Reading one segment: each phrase of its source that may be a term, and what the translation has for it."""

import re
from collections.abc import Iterator, Sequence

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Aligner, Analyser
from redraft.core.spans import Span
from redraft.core.words import capitalise, fold, has_inner_capital
from redraft.languages.language import Language
from redraft.languages.phrasing import Headword
from redraft.terms.discovery.candidates import Candidate, candidates
from redraft.terms.discovery.pairing import Pairing
from redraft.terms.discovery.prose import Prose, prose_pairs
from redraft.terms.discovery.renderings import Rendered, Renderings
from redraft.terms.discovery.sightings import Sighting
from redraft.terms.links import Links

_WITHOUT_LATIN_LETTERS = frozenset(["ja", "ru", "zh"])
_WITHOUT_PLURALS = frozenset(["ja", "zh"])
_NEGATION = re.compile(
    r"(?i)\b(?:cannot|not?|never|nicht|kein\w*|ne|non|não|niet|geen|nie|не)\b|n['’]|ない|ません|[不无未没]"
)
_LONGEST_ACRONYM = 4


class Observer:
    """The encoder and the parser read each side of a passage once. Both languages must have a phrasing."""

    def __init__(self, source: Language, target: Language, aligner: Aligner, analyser: Analyser) -> None:
        assert source.phrasing
        assert target.phrasing
        self._source, self._target, self._from, self._to = source, target, source.phrasing, target.phrasing
        self._aligner, self._analyser = aligner, analyser

    def sightings(self, source: str, target: str, protect: Sequence[str] = ()) -> list[Sighting]:
        found: list[Sighting] = []
        for left, right in prose_pairs(source, target, self._target, protect):
            for candidate, rendered in (*_names(left, right), *self._phrases(left, right)):
                if not (in_source := left.written_span(candidate.span)):
                    continue
                term = candidate.headword
                seen = Sighting(term.key, term.pos, term.text, *in_source, *candidate.surroundings)
                if rendered and (in_target := right.written_span(rendered.span)):
                    seen = seen._replace(
                        target=rendered.headword.text,
                        target_parts=" ".join(rendered.headword.parts),
                        gender=rendered.headword.gender,
                        target_start=in_target.start,
                        target_end=in_target.end,
                        certainty=rendered.certainty,
                        source_plural=candidate.plural,
                        target_plural=rendered.plural,
                    )
                found.append(seen)
        return found

    def _phrases(self, left: Prose, right: Prose) -> Iterator[tuple[Candidate, Rendered | None]]:
        source, target = left.text, right.text
        if source.isupper() and target.isupper():
            source, target = self._source.recase(source), self._target.recase(target)
        source_units, units = self._source.units(source, self._analyser), self._target.units(target, self._analyser)
        if not all(any(unit.is_content for unit in side) for side in (source_units, units)):
            return
        tagged, translation = self._from.tagged(source, self._analyser), self._to.tagged(target, self._analyser)
        pairing = Pairing(Links(self._aligner, source, source_units, target, units), tagged, translation)
        renderings = Renderings(translation, self._to, pairing)
        for candidate in candidates(tagged, self._from, left.names, renderings.is_verb):
            if candidate.headword.pos is PartOfSpeech.VERB:
                yield candidate, renderings.verb(candidate.span, is_negative=bool(_NEGATION.search(source)))
            elif not (rendered := renderings.noun(candidate.span)):
                yield candidate, None
            elif not self._is_keyword(candidate.span.of(source), rendered.span.of(target), source):
                yield self._as_entered(candidate, rendered, renderings, source, target)

    def _is_keyword(self, term: str, rendering: str, source: str) -> bool:
        """Such as "DATEI" in a command's help, or a lower-case word that a Russian text keeps in Latin letters."""
        if term == rendering and term.isascii() and term.islower():
            return not _WITHOUT_LATIN_LETTERS.isdisjoint([self._from.code, self._to.code])
        return rendering.isupper() and len(rendering) > _LONGEST_ACRONYM and fold(rendering) not in fold(source)

    def _as_entered(
        self, term: Candidate, rendered: Rendered, renderings: Renderings, source: str, target: str
    ) -> tuple[Candidate, Rendered]:
        """A name keeps its spelling. A noun that is plural on one side only stays so: "data" is not "Datum"."""
        written, plural = term.span.of(source), rendered.plural
        if self._from.is_proper(written):
            name = rendered.span.of(target) if self._to.code == "de" else capitalise(rendered.headword.text)
            return term, rendered._replace(headword=rendered.headword._replace(text=name, gender=None), plural="")
        if self._from.code != "de":
            # A word that gets translated is no name, and owes its capital to a heading.
            words, kept = term.headword.text.split(" "), rendered.span.of(target)
            text = " ".join(fold(word) if word.istitle() and word[:4] not in kept else word for word in words)
            term = term._replace(headword=term.headword._replace(text=text))
        is_inflected, rendered = fold(written) != fold(term.headword.text), rendered._replace(plural="")
        if is_inflected:
            # Only English lacks many plurals that the others have.
            is_lacking = self._to.code == "en" and renderings.is_bare_singular(rendered)
            own = is_lacking and any(word.is_plural for word in term.words) and self._from.noun(term.words, True)
            return term._replace(plural=own.text if own else ""), rendered
        if written != rendered.span.of(target):
            return term, rendered._replace(plural="" if self._from.code in _WITHOUT_PLURALS else plural)
        if has_inner_capital(written) or (written[0].isupper() and term.span.start):
            term = term._replace(headword=term.headword._replace(text=written))
            rendered = rendered._replace(headword=rendered.headword._replace(text=written))
        return term, rendered


def _names(source: Prose, target: Prose) -> Iterator[tuple[Candidate, Rendered]]:
    """A German compound joins a name's words with hyphens."""
    for span in source.names:
        text = " ".join(span.of(source.text).split())
        name = Headword(text, tuple(fold(text).replace("-", " ").split()))
        if (start := target.text.replace("-", " ").find(text.replace("-", " "))) >= 0:
            yield Candidate(name, (), span), Rendered(name, Span(start, start + len(text)), 1.0)
