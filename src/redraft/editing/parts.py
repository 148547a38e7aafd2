"""The parts of a segment that are matched and edited one by one."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from redraft.core.entries import Entry
from redraft.markup import icu
from redraft.markup.masking import plain_text
from redraft.markup.plural_forms import has_plural_forms
from redraft.terms.habits import Habits
from redraft.terms.index import TermIndex
from redraft.terms.matching import Matcher, Term


@dataclass(frozen=True, slots=True)
class Part:
    """The text of a segment outside its ICU messages, one branch of them, or one of its plural forms.

    `branch` is its place in the draft.
    """

    path: icu.Path
    branch: icu.Branch
    source_branch: icu.Branch
    source: str
    terms: list[Term]

    @property
    def binding(self) -> list[Term]:
        return [term for term in self.terms if not term.skip_reason]

    def knowing(self, right_elsewhere: Container[tuple[Entry, ...]]) -> "Part":
        """With those terms marked that other parts have right, so that the branches of a message come out alike."""
        terms = [replace(term, is_right_elsewhere=term.entries in right_elsewhere) for term in self.terms]
        return replace(self, terms=terms)

    def with_habits(self, habits: Habits) -> "Part":
        return replace(self, terms=[replace(term, habit=habits.of(term.preferred.source)) for term in self.terms])


def parts_of(source: str, draft: str, matcher: Matcher, indexes: Sequence[TermIndex]) -> list[Part]:
    parts = []
    for path, in_draft, in_source in _paired_branches(source, draft):
        plain, own = plain_text(source, in_source)
        terms = matcher.match(plain, indexes)
        if own.length < len(plain):
            terms = [
                replace(term, occurrences=inside)
                for term in terms
                if (inside := tuple(one for one in term.occurrences if own.overlaps(one.span)))
            ]
        parts.append(Part(path, in_draft, in_source, plain, terms))
    return parts


def _paired_branches(source: str, draft: str) -> list[tuple[icu.Path, icu.Branch, icu.Branch]]:
    """Each branch of the draft, and the one of the source that it translates."""
    in_source, in_draft = icu.branches(source), icu.branches(draft)
    if len(in_source) == len(in_draft) == 1:
        if not (has_plural_forms(source) and all(map(_has_plain_bars, (source, draft)))):
            return [((), in_draft[()], in_source[()])]
        in_source = icu.plural_forms(source)
        if not (forms := icu.plural_forms(draft)):  # a language without plurals
            return [((), in_draft[()], [*in_source.values()][-1])]
        in_draft = forms
    pairs = ((path, branch, icu.counterpart(path, in_source)) for path, branch in in_draft.items())
    return [(path, branch, counterpart) for path, branch, counterpart in pairs if counterpart]


def _has_plain_bars(text: str) -> bool:
    """Whether none is part of a code."""
    return plain_text(text, icu.branches(text)[()])[0].count("|") == text.count("|")
