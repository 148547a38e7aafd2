"""Glossaries in tables: CSV, TSV, OmegaT's text files and worksheets."""

import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import regex

from redraft.core.entries import is_filler
from redraft.core.errors import InputError
from redraft.formats.fields import tidy
from redraft.formats.glossaries.concepts import Concept, Wording, field_named
from redraft.formats.glossaries.escapes import with_marks_hidden, with_marks_shown
from redraft.formats.glossaries.fields import GENDERS, PARTS_OF_SPEECH, TRUTH
from redraft.formats.tables.columns import SOURCE_NAMES, TARGET_NAMES, Layout
from redraft.formats.tables.headings import Heading
from redraft.formats.tables.row_languages import in_closest_variants, rows_of_pair
from redraft.formats.tables.rows import HasText, Row
from redraft.formats.tables.writing import unguarded

_ALWAYS_SEPARATES = r"\||\r\n?|\n"
_MAY_SEPARATE = (";", " / ")
_ANY_MARK = re.compile(r"[|\r\n;/,]")
_COMMA_BETWEEN_WORDS = re.compile(r"[^\W\d], ?[^\W\d]")
# A column of these fields holds yes or no, or else terms that have the status.
_TERM_LISTS = ("forbidden", "preferred")
# These are said of a whole row, and their commas divide no values.
_FREE_TEXT = ("info", "domain", "definition", "context")
_SHARED = ("pos", "domain", "definition", "context")

_log = logging.getLogger(__name__)


class TermTable:
    """Each column of terms has the columns of its fields."""

    def __init__(self, path: Path, rows: Sequence[Row[HasText]], layout: Layout, separators: str | None) -> None:
        self._path, self._layout, self._separators = path, layout, separators
        self._names_language = layout.names_target
        self._rows = in_closest_variants(path, list(rows_of_pair(path, rows[layout.first :], layout)), layout)
        self._sources, self._targets = (self._columns_like(column) for column in (layout.source, layout.target))
        self._fields: dict[int, dict[str, int]] = {column: {} for column in (*self._sources, *self._targets)}
        self._lists: dict[int, tuple[int, str]] = {}
        others = (column for column in layout.headings if column not in self._fields)
        named = {column: field for column in others if (field := field_named(layout.headings[column].label))}
        for column, field in named.items():
            if (owner := self._owner(column, list(named.values()).count(field) > 1)) not in self._fields:
                continue
            if field == "forbidden_words":
                self._lists[column] = owner, "forbidden"
            elif field == "synonyms" or (field in _TERM_LISTS and self._holds_terms(column)):
                self._lists[column] = owner, field
            else:
                self._fields[owner].setdefault(field, column)

    def _columns_like(self, column: int) -> list[int]:
        """Some tools repeat a language's column for each synonym."""
        heading = self._layout.headings.get(column, Heading(""))
        others = (other for other, same in self._layout.headings.items() if heading.language and same == heading)
        return [column, *(other for other in others if other not in (self._layout.source, self._layout.target))]

    def _owner(self, column: int, is_repeated: bool) -> int | None:
        """The column of terms that a field is about: that of its language, the nearest on its left, or the target."""
        headings = self._layout.headings
        language = headings[column].language
        labels = ("", *SOURCE_NAMES, *TARGET_NAMES)
        terms = [at for at, (label, tag) in headings.items() if at in self._fields or (tag and label in labels)]
        if language:
            terms = [other for other in terms if headings[other].language.startswith(language)]
        elif not is_repeated and not (field_named(headings[column].label) == "synonyms" and column < self._targets[0]):
            return self._layout.target
        return max((other for other in terms if other < column), default=next(iter(terms), None))

    def _holds_terms(self, column: int) -> bool:
        values = [text for row in self._rows if (text := row.text(column).strip(" -"))]
        return sum(TRUTH.knows(re.split(_ALWAYS_SEPARATES, value)[0]) for value in values) * 2 < len(values)

    def concepts(self) -> list[Concept]:
        concepts = [self._concept(row) for row in self._rows]
        if incomplete := [concept.line for concept in concepts if not (concept.sources and concept.targets)]:
            if len(incomplete) == len(concepts):
                return []
            cause = "no source or no target term; rows left out"
            _log.warning("%s, line %d: %s: %d", self._path, incomplete[0], cause, len(incomplete))
        if self._separators is None:
            self._warn_of_doubts(concepts)
        return [concept for concept in concepts if concept.sources and concept.targets]

    def _warn_of_doubts(self, concepts: list[Concept]) -> None:
        pairs = zip(concepts, self._rows, strict=True)
        if doubtful := next((one for one, row in pairs if self._may_list_synonyms(one, row)), None):
            cause = "a target with a comma is read as one term; if it lists synonyms, give --synonym-separator ,"
            _log.warning("%s, line %d: %s", self._path, doubtful.line, cause)
        several_lines = (row for row in self._rows for column in self._fields if "\n" in row.text(column).strip())
        if wrapped := next(several_lines, None):
            cause = "each line of a cell is read as a synonym; if a term is only wrapped, give --synonym-separator '|'"
            _log.warning("%s, line %d: %s", self._path, wrapped.line, cause)

    def _may_list_synonyms(self, concept: Concept, row: Row[HasText]) -> bool:
        has_list = any(_COMMA_BETWEEN_WORDS.search(term.text) for term in concept.targets)
        is_escaped = has_list and any("\\," in cell.text for cell in row.cells.values())
        return has_list and not is_escaped and all("," not in term.text for term in concept.sources)

    def _concept(self, row: Row[HasText]) -> Concept:
        sources, targets = (list(self._terms(row, columns)) for columns in (self._sources, self._targets))
        targets = [one for one in targets if not (sources and is_filler(sources[0].text, one.text))]
        flags = (row.text(fields.get("untranslatable")) for fields in self._fields.values())
        if not targets and any(map(TRUTH.get, flags)):
            targets = sources[:1]
        return Concept(self._path, row.line, sources, targets, self._names_language)

    def _terms(self, row: Row[HasText], columns: list[int]) -> Iterator[Wording]:
        for column in columns:
            texts = self._synonyms(row, column)
            values = {field: self._values(row, field, at, len(texts)) for field, at in self._fields[column].items()}
            if not self._layout.headings and column == self._layout.target:
                # OmegaT's third column is a comment, and often just the gender.
                comment = row.text(column + 1).strip()
                if len(texts) == 1 and GENDERS.get(comment) and not PARTS_OF_SPEECH.knows(comment):
                    values["gender"] = [comment]
            for index, text in enumerate(texts):
                yield Wording(text, {field: parts[index] for field, parts in values.items()})
        for column, (owner, field) in self._lists.items():
            if owner in columns:
                shared = {name: row.text(at) for name, at in self._fields[owner].items() if name in _SHARED}
                texts = self._split(row.text(column).strip().removeprefix("- "), [*_MAY_SEPARATE, ", "])
                yield from (Wording(text, shared | {field: "yes"}) for text in texts if text.strip("-"))

    def _synonyms(self, row: Row[HasText], column: int) -> list[str]:
        """A mark that both languages have is part of the term, as in "Start / Stop"."""
        is_source = column in self._sources
        other = row.text(self._layout.target if is_source else self._layout.source)
        marks = [mark for mark in _MAY_SEPARATE if mark not in other or (mark == ";" and self._layout.headings)]
        # OmegaT, whose files have no header, takes a source as it stands.
        return self._split(row.text(column), [] if is_source and not self._layout.headings else marks)

    def _split(self, text: str, marks: Sequence[str]) -> list[str]:
        text = with_marks_hidden(unguarded(text))
        if self._separators is None and not _ANY_MARK.search(text):
            return [with_marks_shown(term)] if (term := tidy(text)) else []
        if self._separators is None:
            pattern = "|".join([_ALWAYS_SEPARATES, *map(re.escape, marks)])
        else:
            pattern = "|".join(map(re.escape, self._separators)) or "(?!)"
        # The semicolon of "&amp;" divides nothing.
        parts = regex.split(rf"(?:{pattern})(?<!&#?\w+;)", text)
        return [with_marks_shown(term) for part in parts if (term := tidy(part))]

    def _values(self, row: Row[HasText], field: str, column: int, count: int) -> list[str]:
        """A field has one value for each synonym, or one for all. A gender or plural is then the first one's."""
        text = row.text(column)
        parts = re.split(rf"{_ALWAYS_SEPARATES}|;|,| / ", text) if count > 1 and field not in _FREE_TEXT else [text]
        if len(parts) != count:
            parts = [*parts, *[""] * count] if len(parts) > 1 or field in ("gender", "plural") else [text] * count
        vocabulary = GENDERS if field == "gender" else TRUTH if field in ("case_sensitive", "forbidden") else None
        for part in parts:
            if vocabulary and not vocabulary.knows(part):
                raise InputError(self._path, f"the field '{field}': {vocabulary.complaint(tidy(part))}", row.line)
        return [part.strip() for part in parts]
