"""The parts of a segment that are matched and edited one by one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from redraft.markup import icu
from redraft.markup.masking import plain_text
from redraft.terms.index import TermIndex
from redraft.terms.matching import Matcher, Term


@dataclass(frozen=True, slots=True)
class Part:
    """The text of a segment outside its ICU messages, or one branch of them. `branch` is its place in the draft."""

    path: icu.Path
    branch: icu.Branch
    source_branch: icu.Branch
    source: str
    terms: list[Term]

    @property
    def binding(self) -> list[Term]:
        return [term for term in self.terms if not term.skip_reason]


def parts_of(source: str, draft: str, matcher: Matcher, indexes: Sequence[TermIndex]) -> list[Part]:
    parts = []
    source_branches = icu.branches(source)
    for path, in_draft in icu.branches(draft).items():
        if branch := icu.counterpart(path, source_branches):
            plain, own = plain_text(source, branch)
            terms = matcher.match(plain, indexes)
            if own.length < len(plain):
                terms = [
                    replace(term, occurrences=inside)
                    for term in terms
                    if (inside := tuple(one for one in term.occurrences if own.overlaps(one.span)))
                ]
            parts.append(Part(path, in_draft, branch, plain, terms))
    return parts
