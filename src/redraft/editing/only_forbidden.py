"""A change of terminology: forbidden words go wherever they stand, and no other word is replaced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from redraft.core.segments import Status
from redraft.core.words import tokenize
from redraft.editing.parts import Part
from redraft.editing.results import Fault, Violation
from redraft.markup import icu
from redraft.markup.masking import plain_text
from redraft.terms.forbidden import ForbiddenForm, ForbiddenWords
from redraft.terms.judging import Finding, Judge, Standing
from redraft.terms.matching import Occurrence, Term

_NOT_FORBIDDEN = "the draft lacks the term, but only forbidden words are replaced"


@dataclass(frozen=True, slots=True)
class OnlyForbidden:
    judge: Judge
    words: ForbiddenWords

    def anchored(self, part: Part, draft: str) -> Part:
        """The part with an occurrence for each further forbidden word: the source's word that this translates."""
        if not (strays := self._strays(part, draft)):
            return part
        taken = {one.span for term in part.binding for one in term.occurrences if not self._may_give_way(term, strays)}
        words = [word.span for word in tokenize(part.source) if word.text.isalnum()]
        everywhere = tuple(Occurrence(span, only_forbids=True) for span in words)
        terms = list(part.terms)
        for stray in strays:
            probe = replace(part, terms=[Term((stray.entry,), everywhere)])
            found = (one.use.occurrence for one in self._findings(probe, draft) if one.span == stray.span)
            if (anchor := next(found, None)) and not stray.is_disputed and not any(map(anchor.span.overlaps, taken)):
                taken.add(anchor.span)
                _add(terms, stray, anchor)
        return replace(part, terms=terms)

    @staticmethod
    def _may_give_way(term: Term, strays: Sequence[ForbiddenForm]) -> bool:
        """With "battery pack" in the source, a word that is forbidden for "battery" still goes."""
        return any(term.includes(Term(stray.entries, ())) for stray in strays)

    def narrowed(self, part: Part, draft: str) -> Part:
        """The part with those occurrences skipped that only lack their term."""
        findings = self._findings(part, draft)
        forbidden = {one.use.occurrence for one in findings if one.standing is Standing.FORBIDDEN}
        lacking = {one.use.occurrence for one in findings if one.is_fault} - forbidden
        terms = []
        for term in part.terms:
            kept = tuple(one for one in term.occurrences if term.skip_reason or one not in lacking)
            skipped = tuple(one for one in term.occurrences if one not in kept)
            terms += [replace(term, occurrences=kept), Term(term.entries, skipped, _NOT_FORBIDDEN)]
        return replace(part, terms=[term for term in terms if term.occurrences])

    def left_over(self, part: Part, text: str) -> Iterator[Violation]:
        """One for each forbidden word that is still in the text, and that no occurrence answers for."""
        plain, _ = plain_text(text, icu.branches(text)[part.path])
        for stray in self._strays(part, text):
            entry = Term(stray.entries, ()).preferred
            word = " ".join(stray.span.of(plain).split())
            reason = f"the draft has the forbidden '{word}', and the source does not show that it means this term"
            yield Violation(entry.source, entry.target, Status.UNRESOLVED, reason, kind=Fault.FORBIDDEN)

    def _strays(self, part: Part, text: str) -> list[ForbiddenForm]:
        plain, own = plain_text(text, icu.branches(text)[part.path])
        admitted = [entry for term in part.terms for entry in term.admitted]
        forms = self.words.forms_in(plain, admitted, self.judge.matcher.target_language)
        judged = [one.span for one in self._findings(part, text) if one.span and one.entry] if forms else []
        return [form for form in forms if own.overlaps(form.span) and not any(map(form.span.overlaps, judged))]

    def _findings(self, part: Part, text: str) -> list[Finding]:
        plain, own = plain_text(text, icu.branches(text)[part.path])
        return self.judge.findings(part.source, plain, part.binding, own) if part.binding else []


def _add(terms: list[Term], stray: ForbiddenForm, anchor: Occurrence) -> None:
    for index, term in enumerate(terms):
        if stray.entry in term.entries and not term.skip_reason:
            terms[index] = replace(term, occurrences=tuple(sorted((*term.occurrences, anchor))))
            return
    terms.append(Term(stray.entries, (anchor,)))
