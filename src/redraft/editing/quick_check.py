"""Whether a draft follows its terms, told by counting them, without a model."""

from collections.abc import Iterator
from functools import lru_cache

from redraft.core.options import DEFAULTS, Settings
from redraft.core.segments import Segment, Status, TermResult
from redraft.editing.parts import Part, parts_of
from redraft.editing.preparing import prepare
from redraft.editing.quick_literals import without_literals
from redraft.editing.results import Fault, Violation
from redraft.languages.language import Language
from redraft.markup.masking import plain_text
from redraft.terms.compliance import Usage, usages
from redraft.terms.glossary import Glossary
from redraft.terms.judging import Judge
from redraft.terms.matching import Matcher


def check(
    segment: Segment, glossary: Glossary, matcher: Matcher, settings: Settings = DEFAULTS
) -> tuple[TermResult, ...]:
    """Each term that the draft does not follow is a `Violation`, and unresolved."""
    language = matcher.target_language
    if settings.protect or settings.only_forbidden:
        prepared = prepare(segment, glossary, settings, _counting_judge(matcher))
        draft = prepared.draft.text
        return prepared.revealed(result for part in prepared.parts for result in _results(part, draft, language))
    parts = parts_of(segment.source, segment.draft, matcher, glossary.indexes_for(segment))
    return tuple(dict.fromkeys([result for part in parts for result in _results(part, segment.draft, language)]))


@lru_cache(maxsize=64)
def _counting_judge(matcher: Matcher) -> Judge:
    return Judge(matcher, None)


# A large file has the same few results over and over. Shared, they save memory, and time between processes.
_term_result = lru_cache(maxsize=100_000)(TermResult)
_violation = lru_cache(maxsize=100_000)(Violation)


def _results(part: Part, draft: str, language: Language) -> Iterator[TermResult]:
    is_empty, plain, found = not draft.strip(), "", []
    if not is_empty and (binding := part.binding):
        plain, own = plain_text(draft, part.branch)
        found = usages(binding, plain, language, own)
        if narrowed := without_literals(part, plain, found, language):
            part, plain = narrowed
            found = usages(part.binding, plain, language, own)
    for term in part.terms:
        if reason := "the draft is empty" if is_empty else term.skip_reason:
            yield _term_result(term.preferred.source, term.preferred.target, Status.SKIPPED, reason)
    for usage in found:
        yield _result(usage, plain)


def _result(usage: Usage, draft: str) -> TermResult:
    preferred = usage.term.preferred
    source, target = preferred.source, (usage.entry_used or preferred).target
    if usage.forbidden:
        words = dict.fromkeys(" ".join(span.of(draft).split()) for span in sorted(usage.forbidden))
        reason = "the draft has the forbidden " + " and ".join(f"'{word}'" for word in words)
        return _violation(source, target, Status.UNRESOLVED, reason, kind=Fault.FORBIDDEN)
    if not usage.missing:
        return _term_result(source, target, Status.COMPLIANT)
    reason = "the draft lacks the term"
    if usage.admitted:
        reason = f"the draft has it for {len(usage.admitted)} of {len(usage.term.occurrences)} occurrences"
    return _violation(source, target, Status.UNRESOLVED, reason)
