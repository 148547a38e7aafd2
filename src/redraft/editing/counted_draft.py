"""The guard on a model's own words, where nothing aligns them: no term may become rarer."""

from collections.abc import Sequence

from redraft.core.spans import Change
from redraft.editing.working_draft import WorkingDraft
from redraft.languages.language import Language
from redraft.markup.masking import SpliceError
from redraft.terms.compliance import Usage, usages
from redraft.terms.matching import Term


class CountedDraft:
    """`usages` are of the draft as it stands."""

    def __init__(self, draft: WorkingDraft, terms: Sequence[Term], language: Language) -> None:
        self._draft, self._terms, self._language = draft, terms, language
        self.usages = usages(terms, draft.current, language, draft.own)

    def try_changes(self, changes: Sequence[Change], term: Term | None = None) -> str | None:
        """Make the changes, or say why not. With a term, they must put it in."""
        try:
            preview = self._draft.preview(changes)
        except SpliceError as error:
            return str(error)
        after = usages(self._terms, preview.masked.plain, self._language, preview.masked.own)
        if harm := _harm_to_terms(self.usages, after, term):
            return harm
        self._draft.accept(preview, term)
        self.usages = after
        return None


def _harm_to_terms(before: Sequence[Usage], after: Sequence[Usage], put_in: Term | None) -> str | None:
    for old, new in zip(before, after, strict=True):
        # A shorter term may have been credited with words that belong to the longer one.
        lost = new.missing > old.missing and not (put_in and put_in.includes(old.term))
        if lost or len(new.forbidden) > len(old.forbidden):
            return f"the repair would break the term '{old.term.preferred.source}'"
        if old.term == put_in and (new.missing, len(new.forbidden)) == (old.missing, len(old.forbidden)):
            return "the repair would not give a valid form of the term"
    return None
