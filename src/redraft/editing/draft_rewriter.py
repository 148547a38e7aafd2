"""Full scope: the model post-edits the draft, and its changes are taken word by word."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from redraft.core.options import Settings
from redraft.core.spans import Change, right_to_left
from redraft.editing.counted_draft import CountedDraft
from redraft.editing.differences import differences
from redraft.editing.hints import hints_for
from redraft.editing.rewriter import Verdicts
from redraft.editing.working_draft import WorkingDraft
from redraft.languages.language import Language
from redraft.models.seq2seq.protocols import PostEditor
from redraft.terms.matching import Term
from redraft.terms.passages import passages


class DraftRewriter:
    """An output that changes more than the share `most_changed` of the words is taken for a derailed one."""

    def __init__(self, editor: PostEditor, language: Language, most_changed: float) -> None:
        self._editor, self._language, self._most_changed = editor, language, most_changed

    def rewrite(self, source: str, draft: WorkingDraft, terms: Sequence[Term], settings: Settings) -> Verdicts:
        counted = CountedDraft(draft, terms, self._language)
        present = [usage.term for usage in counted.usages if not usage.missing]
        changes = []
        for passage in passages(source, draft.original):
            text = passage.draft.of(draft.original)
            if not passage.exact or text.isupper() or not any(map(str.isalpha, text)):
                continue
            hints = hints_for(present, self._language, passage.source)
            if (output := self._editor.post_edit(passage.source.of(source), hints, text)) and output != text:
                changes += [change.shifted(passage.draft.start) for change in self._changes(text, output.split())]
        kept = [span for usage in counted.usages for span in usage.admitted]
        for change in right_to_left(changes):
            if not any(map(change.span.overlaps, kept)):
                counted.try_changes([change])
        return {}

    def _changes(self, draft: str, output: list[str]) -> list[Change]:
        words = self._editor.words(draft)
        if Levenshtein.distance([word.text for word in words], output) > self._most_changed * len(words) + 1:
            return []
        return [difference.change for difference in differences(draft, words, output)]
