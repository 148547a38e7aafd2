"""Sentences in which an English term and its translation are both known, found without the encoder."""

import gzip
import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.core.words import longest_first, rest_of_word
from redraft.learning.grader.senses import SenseTable
from redraft.terms.index import TermIndex
from redraft.terms.matching import Matcher

_SHORTEST, _LONGEST = 12, 220
_HEADING = re.compile(r"[^\W\d_]{2,}(?:[ '’][^\W\d_]+){0,3}")
# Finding a word's forms is slow in some languages, so a word gets only so many tries.
_MOST_TRIES = 25

Pairs = Sequence[tuple[str, str]]


class Sighting(NamedTuple):
    """The reference has the entry at `span`, and nowhere else."""

    source: str
    reference: str
    source_span: Span
    span: Span
    entry: Entry


def parallel_treebank(folder: Path, language: str) -> Pairs:
    """The sentences of Parallel Universal Dependencies, which are news and Wikipedia. Some languages have none."""

    def sentences(code: str) -> dict[str, str]:
        paths = sorted(folder.rglob(f"{code}_pud-ud-test.conllu*"))
        content = b"".join(
            gzip.decompress(one.read_bytes()) if one.suffix == ".gz" else one.read_bytes() for one in paths
        )
        return dict(re.findall(r"^# sent_id = (.+)\n(?:#.*\n)*?# text = (.+)", content.decode(), re.MULTILINE))

    english = sentences("en")
    return [(english[key], text) for key, text in sentences(language).items() if key in english]


def headings(pairs: Pairs, language: str) -> dict[str, str]:
    """Short lines are a phrase and its translation."""
    found = {}
    for source, reference in pairs:
        if (
            _HEADING.fullmatch(source)
            and _HEADING.fullmatch(reference)
            and source.lower() != reference.lower()
            and len(source) > 3
        ):
            found[source.lower()] = reference if language == "de" else reference.lower()
    return found


def of_senses(pairs: Pairs, table: SenseTable, matcher: Matcher, most: int) -> Iterator[Sighting]:
    """At most so many for each sense."""
    code = matcher.target_language.code
    entries = {word: table.entries(word, code) for word in table.by_word}
    seen: Counter[str | None] = Counter()
    for sighting in _sightings(pairs, {word: own for word, own in entries.items() if own}, matcher, most * 2):
        seen[sighting.entry.definition] += 1
        is_fixed = any(expression in sighting.source.lower() for expression in table.expressions)
        if seen[sighting.entry.definition] <= most and not is_fixed:
            yield sighting


def of_headings(pairs: Pairs, phrases: Mapping[str, str], matcher: Matcher) -> Iterator[Sighting]:
    """One for each heading."""
    return _sightings(pairs, {source: [Entry(source, target)] for source, target in phrases.items()}, matcher, 1)


def _sightings(pairs: Pairs, entries: Mapping[str, list[Entry]], matcher: Matcher, most: int) -> Iterator[Sighting]:
    if not entries:
        return
    index = TermIndex(Entry(word, "?") for word in entries)
    tries: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for source, reference in shuffled(pairs):
        for term in matcher.match(source, [index]):
            word, (occurrence, *repeats) = term.preferred.source, term.occurrences
            if repeats or term.skip_reason or tries[word] >= _MOST_TRIES or found[word] >= most:
                continue
            tries[word] += 1
            forms = [(span, one) for one in entries[word] for span in matcher.target_language.find(one, reference)]
            spans = longest_first(span for span, _ in forms)
            owners = [entry for span, entry in forms if [span] == spans]
            if len({entry.definition for entry in owners}) == 1 and len(source) > occurrence.span.length + 4:
                found[word] += 1
                yield Sighting(source, reference, occurrence.span, spans[0], owners[0])


def shuffled(pairs: Pairs) -> Pairs:
    """Those of a usual length."""
    kept = [pair for pair in pairs if _SHORTEST <= len(pair[0]) <= _LONGEST and len(pair[1]) <= 2 * _LONGEST]
    random.Random(0).shuffle(kept)
    return kept


def copied_names(pairs: Pairs, table: SenseTable, language: str) -> Iterator[Sighting]:
    """Capitalised English words that the translator kept, each with an entry that the reference does not follow."""
    seen: Counter[str] = Counter()
    for source, reference in shuffled(pairs):
        for match in re.finditer(r"(?<= )[A-Z][a-z]+\b", source):
            word, start = match[0].lower(), reference.find(match[0])
            entries = table.entries(word, language) if word in table.by_word else []
            if not entries or start < 0 or seen[word] >= 2 or any(word[:4] in one.target.lower() for one in entries):
                continue
            span = Span(start, start + len(word))
            if rest_of_word(reference, span) == ("", "") and source.lower().count(word) == 1:
                seen[word] += 1
                yield Sighting(source, reference, Span(*match.span()), span, replace(entries[0], definition=None))
