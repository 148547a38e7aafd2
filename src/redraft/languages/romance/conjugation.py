"""A verb's forms, by the tables in a language's verbs.ini.

A section is a tense, made from the infinitive or from another form: "[subjunctive from present 1]". A row replaces an
ending by one for each person. Where several sections make one tense, the first that has a cell for a person wins; "-"
is no cell, and "/" parts variants. A section that is no tense makes a stem for later ones.

"*" and "+" before an ending ask for the verb's first or second changed stem: piens-o, pid-ió. In [stem changes] a row
has a pattern, what the two stems have in its place, and the infinitives that change so unless the dictionary knows.
"""

import re
from collections.abc import Iterator

from redraft.languages.agreement.paradigms import Features
from redraft.languages.agreement.tables import Tables
from redraft.languages.romance.endings import row_for

_FINITE = {
    "present": ("Ind", "Pres"),
    "imperfect": ("Ind", "Imp"),
    "preterite": ("Ind", "Past"),
    "pluperfect": ("Ind", "Pqp"),
    "future": ("Ind", "Fut"),
    "conditional": ("Cnd", "Pres"),
    "subjunctive": ("Sub", "Pres"),
    "past subjunctive": ("Sub", "Imp"),
    "future subjunctive": ("Sub", "Fut"),
    "imperative": ("Imp", "Pres"),
}
_TENSES: dict[str, Features] = {
    "infinitive": {"VerbForm": "Inf"},
    "personal infinitive": {"VerbForm": "Inf"},
    "gerund": {"VerbForm": "Ger"},
    "participle": {"VerbForm": "Part"},
    "short participle": {"VerbForm": "Part", "Voice": "Pass"},
} | {name: {"VerbForm": "Fin", "Mood": mood, "Tense": tense} for name, (mood, tense) in _FINITE.items()}
_PERSONS = [{"Person": person, "Number": number} for number in ("Sing", "Plur") for person in "123"]
# For each tense and person, the features of the usual variant and of the other. Person 0 is for forms that have none.
_FEATURES = {
    (name, number): ({**features, **person}, {**features, **person, "Variant": "Other"})
    for name, features in _TENSES.items()
    for number, person in enumerate([{}, *_PERSONS])
}
_SECTION = re.compile(r"(?P<tense>.+?)(?: from (?P<base>\D+?)(?: (?P<person>\d))?)?")
_NO_CELL, _MARKS = "-", "*+"


class Conjugation:
    def __init__(self, package: str) -> None:
        sections = Tables(package, name="verbs.ini").sections
        self.stem_changes = sections.pop("stem changes")
        self._steps = [
            (match["tense"], (match["base"] or "infinitive", int(match["person"] or 0)), table)
            for name, table in sections.items()
            if (match := _SECTION.fullmatch(name))
        ]

    def usual_stem_change(self, infinitive: str) -> str:
        return next((name for name, row in self.stem_changes.items() if re.search(row[3], infinitive)), "")

    def forms(self, infinitive: str, stem_change: str) -> Iterator[tuple[str, Features]]:
        """A participle comes in the masculine singular only."""
        made = {("infinitive", 0): [infinitive]}
        for tense, base, table in self._steps:
            if base in made and (row := row_for(table, made[base][0])):
                for person, cell in enumerate(row.cells, start=len(row.cells) > 1):
                    if cell != _NO_CELL and (tense, person) not in made:
                        made[tense, person] = [self._joined(row.stem, one, stem_change) for one in cell.split("/")]
        for slot, variants in made.items():
            yield from zip(variants, _FEATURES.get(slot, ()), strict=False)

    def _joined(self, stem: str, ending: str, stem_change: str) -> str:
        if ending[0] not in _MARKS:
            return stem + ending
        if stem_change:
            pattern, *replacements = self.stem_changes[stem_change]
            stem = re.sub(pattern, replacements[_MARKS.index(ending[0])], stem, count=1)
        return stem + ending[1:]
