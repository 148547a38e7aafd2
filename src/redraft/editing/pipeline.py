"""The way of one segment: hide markup, match terms, rewrite, splice, verify."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from redraft.decoding.protocols import Request, Rewriter, Verdict
from redraft.editing.verification import Verifier
from redraft.markup import icu
from redraft.markup.masking import Masked
from redraft.segment import Entry, Result, Status, TermResult
from redraft.terminology.matching import Matcher, Term, TermIndex

_Verdicts = dict[tuple[icu.Path, Term], Verdict]

# One repair can make way for another. Editing goes on until nothing changes, so a second run changes nothing.
_MOST_ROUNDS = 4


@dataclass(frozen=True, slots=True)
class _Part:
    """The text of a segment outside its ICU messages, or one branch of them."""

    path: icu.Path
    source: str
    terms: list[Term]

    @property
    def binding(self) -> list[Term]:
        return [term for term in self.terms if not term.skip_reason]


@dataclass(frozen=True, slots=True)
class Pipeline:
    matcher: Matcher
    term_rewriter: Rewriter
    draft_rewriter: Rewriter

    def run(self, source: str, draft: str, indexes: Sequence[TermIndex], full: bool) -> Result:
        parts = self._parts(source, draft, indexes)
        if not draft.strip():
            empty = Verdict(Status.SKIPPED, "the draft is empty")
            return Result(draft, draft, tuple(_result(term, empty) for part in parts for term in part.terms))
        output, verdicts = self._put_terms_in(parts, draft)
        if full:
            for part in parts:
                output = self._rewrite(self.draft_rewriter, part, self._verifier(part, output), {})
        results = [result for part in parts for result in self._results(part, draft, output, verdicts)]
        return Result(draft, output, tuple(dict.fromkeys(results)))

    def _parts(self, source: str, draft: str, indexes: Sequence[TermIndex]) -> list[_Part]:
        parts = []
        source_branches = icu.branches(source)
        for path in icu.branches(draft):
            if branch := icu.counterpart(path, source_branches):
                masked = Masked.of(source, branch)
                plain, own = masked.plain, masked.own
                terms = [
                    replace(term, occurrences=inside)
                    for term in self.matcher.match(plain, indexes)
                    if (inside := tuple(one for one in term.occurrences if own.overlaps(one.span)))
                ]
                parts.append(_Part(path, plain, terms))
        return parts

    def _put_terms_in(self, parts: list[_Part], draft: str) -> tuple[str, _Verdicts]:
        text = draft
        for _ in range(_MOST_ROUNDS):
            before = text
            verdicts: _Verdicts = {}
            for part in filter(lambda part: part.binding, parts):
                verifier = self._verifier(part, text)
                if any(usage.faults for usage in verifier.draft.usages):
                    text = self._rewrite(self.term_rewriter, part, verifier, verdicts)
            if text == before:
                return text, verdicts
        restless = Verdict(Status.UNRESOLVED, "the repairs do not settle")
        return draft, {(part.path, term): restless for part in parts for term in part.terms}

    def _verifier(self, part: _Part, text: str) -> Verifier:
        return Verifier(text, icu.branches(text)[part.path], part.binding, self.matcher.target_language)

    def _rewrite(self, rewriter: Rewriter, part: _Part, verifier: Verifier, verdicts: _Verdicts) -> str:
        """The text with the part rewritten, if that passes verification."""
        draft = verifier.draft
        candidate = rewriter.rewrite(Request(part.source, draft.masked.plain, draft.usages, verifier.fault))
        verdicts |= {(part.path, term): verdict for term, verdict in candidate.verdicts.items()}
        if fault := verifier.fault(candidate.changes):
            verdicts |= {(part.path, term): Verdict(Status.UNRESOLVED, fault) for term in part.terms}
            return verifier.text
        return verifier.output

    def _results(self, part: _Part, draft: str, output: str, verdicts: _Verdicts) -> Iterator[TermResult]:
        yield from (_result(term, Verdict(Status.SKIPPED, term.skip_reason)) for term in part.terms if term.skip_reason)
        if not part.binding:
            return
        before = self._verifier(part, draft).draft.usages
        after = before if output == draft else self._verifier(part, output).draft.usages
        for old, new in zip(before, after, strict=True):
            verdict = verdicts.get((part.path, new.term), Verdict(Status.UNRESOLVED, "no sound repair was found"))
            # Where one occurrence has no word of its own in the draft, the others decide.
            if not new.faults or (verdict.status is Status.SKIPPED and new.admitted and not new.forbidden):
                verdict = Verdict(Status.FIXED if new.faults < old.faults else Status.COMPLIANT)
            yield _result(new.term, verdict, new.entry_used)


def _result(term: Term, verdict: Verdict, used: Entry | None = None) -> TermResult:
    return TermResult(term.preferred.source, (used or term.preferred).target, *verdict)
