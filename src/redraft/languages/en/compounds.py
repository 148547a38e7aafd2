"""A compound that English writes as one word, where the source's term is only a part of it."""

from redraft.core.ports import Repair, Site
from redraft.core.trees import Tree
from redraft.languages.en.draft import Draft
from redraft.languages.en.lexicon import Slot, is_listed
from redraft.languages.en.tables import words
from redraft.languages.en.terms import Term

_SPLIT = 0.5


def part_of_closed_compound(term: Term, tree: Tree, site: Site) -> Repair | None:
    """For the "Datei" of "Dateiname", "filename" becomes "document name"."""
    token, (before, after) = tree.within(site.span)[0], site.compound
    if token.span != site.span or bool(before) == bool(after):
        return None
    # A noun beside it renders the rest of the source's compound.
    neighbour = tree.at(token.index + (1 if after else -1))
    if neighbour and neighbour.pos in ("NOUN", "PROPN"):
        return None
    for head in sorted(words("compound heads")):
        first = token.lower.removesuffix("s").removesuffix(head)
        if token.lower in (first + head, f"{first}{head}s") and len(first) > 2 and is_listed(first, "noun"):
            own = term.spelled(Slot.PLURAL if before and token.lower.endswith("s") else Slot.SINGULAR)
            draft = Draft(tree)
            draft.put_term(site.span, f"{first} {own.text}" if before else f"{own.text} {token.lower[len(first) :]}")
            draft.guessed += own.guessed
            return draft.repair(_SPLIT)
    return None
