"""What a segment reads like with only some of its edits, so that a reviewer can decide on each term.

A noun's edit changes the adjective that another edit put in. So edits cannot just be left out: the segment is edited
again without them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations, product, takewhile
from typing import NamedTuple

from redraft.core.segments import Result
from redraft.core.spans import Change
from redraft.editing.changes import Step, WordChange, word_changes
from redraft.formats.splicing import spliced

# What an edit is for: the source of a term, or None for the further corrections of the scope "full".
Cause = str | None
Choice = frozenset[Cause]
# None if the edits cannot all be made.
_ChangesOf = Callable[[Choice], list[WordChange] | None]

# Beyond these, editing again would take too long, and the segment's edits stand or fall together.
_MOST_EDITS = 12
_LARGEST_BUNDLE = 4


class Bundle(NamedTuple):
    """Edits whose words depend on each other, and the changes for each choice among them.

    A choice that is not listed changes nothing.
    """

    causes: tuple[Cause, ...]
    changes: Mapping[Choice, list[WordChange]]

    @property
    def is_inseparable(self) -> bool:
        return frozenset(self.causes[:1]) not in self.changes


@dataclass(frozen=True, slots=True)
class Alternatives:
    """The edits that are `made` unless a reviewer objects. The others in the bundles are suggestions."""

    draft: str
    made: Choice = frozenset()
    bundles: Sequence[Bundle] = ()

    def changes(self, chosen: Choice) -> list[WordChange]:
        of_bundles = (bundle.changes.get(chosen.intersection(bundle.causes), ()) for bundle in self.bundles)
        return sorted(chain.from_iterable(of_bundles), key=lambda change: change.span)

    def text(self, chosen: Choice) -> str:
        return _changed(self.draft, self.changes(chosen))

    def steps(self, chosen: Choice) -> tuple[Step, ...]:
        changes = self.changes(chosen)
        return tuple(Step(_changed(self.draft, changes[: at + 1]), one.term) for at, one in enumerate(changes))

    def new_words(self, cause: Cause) -> str | None:
        """What tells this edit from another one for the same term and draft. None if there is no edit."""
        for bundle in self.bundles:
            if cause in bundle.causes:
                changes = bundle.changes[frozenset(bundle.causes if bundle.is_inseparable else [cause])]
                return " … ".join(change.text.strip() for change in changes if change.term == cause)
        return None


def alternatives_of(result: Result, steps: Sequence[Step], rerun: Callable[[Choice], Sequence[Step]]) -> Alternatives:
    """`rerun` edits the draft for the given causes alone."""
    draft, steps = result.draft, steps if result.changed else ()
    made = tuple(dict.fromkeys(step.term for step in steps))
    suggested = dict.fromkeys(term.source for term in result.terms if term.suggestion and term.source not in made)
    known = {frozenset(made): steps}
    # The first edit was made before any other.
    first = list(takewhile(lambda step: step.term == made[0], steps))
    if all(step.term != made[0] for step in steps[len(first) :]):
        known[frozenset(made[:1])] = first

    @cache
    def changes_of(choice: Choice) -> list[WordChange] | None:
        its_steps = known[choice] if choice in known else rerun(choice)
        return word_changes(draft, its_steps) if {step.term for step in its_steps} == choice else None

    if len(made) + len(suggested) <= _MOST_EDITS:
        causes = [*made, *(cause for cause in suggested if changes_of(frozenset([cause])))]
        if bundles := _bundles(draft, causes, changes_of):
            separate = Alternatives(draft, frozenset(made), bundles)
            if separate.text(separate.made) == result.output:
                return separate
    together = [Bundle(made, {frozenset(made): word_changes(draft, steps)})] if made else []
    return Alternatives(draft, frozenset(made), together)


def _bundles(draft: str, causes: Sequence[Cause], changes_of: _ChangesOf) -> list[Bundle] | None:
    if not all(changes_of(frozenset([cause])) for cause in causes):
        return None
    bundles = []
    for group in _dependent_groups(draft, causes, changes_of):
        if len(group) > _LARGEST_BUNDLE:
            return None
        choices = [frozenset(some) for size in range(len(group)) for some in combinations(group, size + 1)]
        table = {choice: changes for choice in choices if (changes := changes_of(choice))}
        if len(table) < len(choices):
            return None
        bundles.append(Bundle(group, table))
    touched = [list(chain.from_iterable(bundle.changes.values())) for bundle in bundles]
    return None if any(_collide(*pair) for pair in combinations(touched, 2)) else bundles


def _dependent_groups(draft: str, causes: Sequence[Cause], changes_of: _ChangesOf) -> list[tuple[Cause, ...]]:
    alone = {cause: changes_of(frozenset([cause])) or [] for cause in causes}
    with_all = set(changes_of(frozenset(causes)) or ())
    suspect = {cause for cause in causes if not with_all.issuperset(alone[cause])}
    groups: dict[Cause, tuple[Cause, ...]] = {cause: (cause,) for cause in causes}
    for one, other in combinations(causes, 2):
        if groups[one] is groups[other] or suspect.isdisjoint([one, other]):
            continue
        is_apart = not _collide(alone[one], alone[other])
        both = is_apart and changes_of(frozenset([one, other]))
        if not both or _changed(draft, both) != _changed(draft, [*alone[one], *alone[other]]):
            joined = groups[one] + groups[other]
            groups |= dict.fromkeys(joined, joined)
    return list(dict.fromkeys(groups.values()))


def _collide(some: Iterable[WordChange], others: Iterable[WordChange]) -> bool:
    return any(one.span.overlaps(other.span) or one.span == other.span for one, other in product(some, others))


def _changed(draft: str, changes: Iterable[WordChange]) -> str:
    return spliced(draft, (Change(span, text) for span, text, _ in changes))
