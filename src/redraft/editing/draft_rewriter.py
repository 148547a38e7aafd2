"""Full scope: the model post-edits the draft, and its changes are taken word by word."""

from rapidfuzz.distance import Levenshtein

from redraft.core.spans import Change, right_to_left
from redraft.editing.differences import differences
from redraft.editing.hints import hints_for
from redraft.editing.passages import passages
from redraft.editing.rewriter import Verdict
from redraft.editing.working_draft import WorkingDraft
from redraft.languages.language import Language
from redraft.models.seq2seq.protocols import PostEditor
from redraft.terms.matching import Term


class DraftRewriter:
    """An output that changes more than the share `most_changed` of the words is taken for a derailed one."""

    def __init__(self, editor: PostEditor, language: Language, most_changed: float) -> None:
        self._editor, self._language, self._most_changed = editor, language, most_changed

    def rewrite(self, source: str, draft: WorkingDraft) -> dict[Term, Verdict]:
        terms = [usage.term for usage in draft.usages if not usage.missing]
        changes = []
        for passage in passages(source, draft.original):
            text = passage.draft.of(draft.original)
            if not passage.exact or text.isupper() or not any(map(str.isalpha, text)):
                continue
            hints = hints_for(terms, self._language, passage.source)
            if (output := self._editor.post_edit(passage.source.of(source), hints, text)) and output != text:
                changes += [change.shifted(passage.draft.start) for change in self._changes(text, output.split())]
        kept = [span for usage in draft.usages for span in usage.admitted]
        for change in right_to_left(changes):
            if not any(map(change.span.overlaps, kept)):
                draft.try_changes([change])
        return {}

    def _changes(self, draft: str, output: list[str]) -> list[Change]:
        words = self._editor.words(draft)
        if Levenshtein.distance([word.text for word in words], output) > self._most_changed * len(words) + 1:
            return []
        return [difference.change for difference in differences(draft, words, output)]
