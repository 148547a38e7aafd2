"""Full scope: the model post-edits the draft, and its changes are taken word by word."""

from rapidfuzz.distance import Levenshtein

from redraft.core.spans import Change, right_to_left
from redraft.editing.differences import differences
from redraft.editing.hints import hints_for
from redraft.editing.passages import passages
from redraft.editing.rewriter import Candidate, Request
from redraft.languages.language import Language
from redraft.models.seq2seq.protocols import PostEditor


class DraftRewriter:
    """An output that changes more than the share `most_changed` of the words is taken for a derailed one."""

    def __init__(self, editor: PostEditor, language: Language, most_changed: float) -> None:
        self._editor, self._language, self._most_changed = editor, language, most_changed

    def rewrite(self, request: Request) -> Candidate:
        terms = [usage.term for usage in request.usages if not usage.missing]
        changes = []
        for passage in passages(request.source, request.draft):
            draft = passage.draft.of(request.draft)
            if not passage.exact or draft.isupper() or not any(map(str.isalpha, draft)):
                continue
            hints = hints_for(terms, self._language, passage.source)
            if (output := self._editor.post_edit(passage.source.of(request.source), hints, draft)) and output != draft:
                found = self._changes(draft, output.split())
                changes += [Change(span.shifted(passage.draft.start), text) for span, text in found]
        kept = [span for usage in request.usages for span in usage.admitted]
        candidate = Candidate()
        for change in right_to_left(changes):
            if not any(map(change.span.overlaps, kept)) and not request.check([*candidate.changes, change]):
                candidate.changes.append(change)
        return candidate

    def _changes(self, draft: str, output: list[str]) -> list[Change]:
        words = self._editor.words(draft)
        if Levenshtein.distance([word.text for word in words], output) > self._most_changed * len(words) + 1:
            return []
        return [difference.change for difference in differences(draft, words, output)]
