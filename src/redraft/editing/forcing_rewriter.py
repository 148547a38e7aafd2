"""Terms scope in a language without a grammar: the model writes the term in, and is forced to if need be."""

from collections.abc import Iterator, Sequence

from redraft.core.entries import Entry
from redraft.core.options import Settings
from redraft.core.ports import Hint
from redraft.core.segments import Status
from redraft.core.spans import Change, right_to_left
from redraft.core.words import fold
from redraft.editing.counted_draft import CountedDraft
from redraft.editing.differences import differences
from redraft.editing.hints import hints_for
from redraft.editing.rewriter import Verdict, Verdicts
from redraft.editing.working_draft import WorkingDraft
from redraft.languages.language import Language
from redraft.models.seq2seq.protocols import PostEditor
from redraft.terms.matching import Term
from redraft.terms.passages import passages

# Words this near to the term may have to agree with it. What else the model would change is not this scope's business.
_WORDS_BEFORE, _WORDS_AFTER = 2, 1
_MOST_REPLACED, _LONGEST_ARTICLE = 4, 4


class ForcingRewriter:
    def __init__(self, editor: PostEditor, language: Language) -> None:
        self._editor, self._language = editor, language

    def rewrite(self, source: str, draft: WorkingDraft, terms: Sequence[Term], settings: Settings) -> Verdicts:
        verdicts: Verdicts = {}
        counted = CountedDraft(draft, terms, self._language)
        faults = {usage.term: usage.faults for usage in counted.usages if usage.term.admitted}
        for passage in reversed([one for one in passages(source, draft.original) if one.exact]):
            hints = hints_for(faults, self._language, passage.source)
            # Passages go from right to left, so that this one's start holds, and its distance from the end.
            after = len(draft.current) - passage.draft.end
            for term in faults:
                for _ in range(min(faults[term], len(hints_for([term], self._language, passage.source)))):
                    text = draft.current[passage.draft.start : len(draft.current) - after]
                    fault: str | None = "the model finds no word that this term could replace"
                    for changes in self._attempts(passage.source.of(source), hints, text, term):
                        if not (
                            fault := counted.try_changes([one.shifted(passage.draft.start) for one in changes], term)
                        ):
                            faults[term] -= 1
                            break
                    if fault:
                        verdicts |= {one.span: Verdict(Status.UNRESOLVED, fault) for one in term.occurrences}
                        break
        return verdicts

    def _attempts(self, source: str, hints: Sequence[Hint], draft: str, term: Term) -> Iterator[list[Change]]:
        """The model's own choice comes first, since only that can inflect the term."""
        entry = term.preferred
        once_more = [entry.target] * (1 + sum(at.of(draft) == entry.target for at in self._language.find(entry, draft)))
        for forced in ((), once_more):
            if output := self._editor.post_edit(source, hints, draft, forced):
                yield from self._replacements(draft, output, entry)

    def _replacements(self, draft: str, output: str, entry: Entry) -> Iterator[list[Change]]:
        """A term that is only added would stand beside the word that it was to replace."""
        words, written = self._editor.words(draft), output.split()
        found = differences(draft, words, written)
        for span in self._language.find(entry, output):
            first, last = (len(output[:end].split()) - 1 for end in (span.start + 1, span.end))
            core = [one for one in found if one.new and one.new.start <= last and first < one.new.stop]
            agreeing = [
                one
                for one in found
                if one not in core
                and one.new.start <= last + _WORDS_AFTER
                and one.new.stop - bool(one.new) >= first - _WORDS_BEFORE
                and self._is_agreement([words[at].text for at in one.old], [written[at] for at in one.new])
            ]
            size = sum(max(len(one.old), len(one.new)) for one in core)
            if any(one.old for one in core) and size <= _MOST_REPLACED + last - first:
                yield right_to_left(one.change for one in (*core, *agreeing))

    def _is_agreement(self, old: Sequence[str], new: Sequence[str]) -> bool:
        """Whether only words as short as articles change, or a word only its form."""
        if all(len(word) <= _LONGEST_ARTICLE for word in (*old, *new)):
            return max(len(old), len(new)) == 1
        if not len(old) == len(new) == 1:
            return False
        before, after = (self._language.morphology.roots(fold(side[0]).strip(".,;:!?") or ".") for side in (old, new))
        return not before.isdisjoint(after)
