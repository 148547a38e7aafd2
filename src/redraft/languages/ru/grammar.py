"""Russian's own repairs: the second locative, and "ё" as the draft writes it."""

import re
from dataclasses import replace

from redraft.core.entries import Entry
from redraft.core.ports import Repair, Site
from redraft.languages.agreement.paradigms import Form
from redraft.languages.slavic.grammar import SlavicGrammar
from redraft.languages.slavic.repairs.nouns import SlavicNouns

_WITHOUT_DOTS = str.maketrans("ёЁ", "еЕ")


class RussianNouns(SlavicNouns):
    def after_preposition(self, form: Form, preposition: str | None) -> Form:
        """ "в углу", but "об угле"."""
        is_place = preposition in ("в", "на") and form.features.get("Case") == "Loc" and form.fits({"Number": "Sing"})
        second = self.paradigms.dictionary.second_locative(form.lemma) if is_place else None
        return replace(form, text=second) if second else form


class RussianGrammar(SlavicGrammar):
    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        repairs = super().repairs(entry, text, site)
        return repairs if not repairs or self._writes_dots(entry, text) else list(map(_without_dots, repairs))

    def _writes_dots(self, entry: Entry, text: str) -> bool:
        """If the draft has no word that shows it, the glossary's spelling decides."""
        if "ё" in text.lower():
            return True
        words = re.findall("[а-я]*е[а-я]*", text.lower()) if "ё" in entry.target.lower() else None
        if words is None:
            return False
        return not any(all("ё" in form.text for form in self.paradigms.readings(word)) for word in words)


def _without_dots(repair: Repair) -> Repair:
    return Repair(
        tuple(change._replace(text=change.text.translate(_WITHOUT_DOTS)) for change in repair.changes),
        repair.penalty,
        tuple(tuple(map(_without_dots, choice)) for choice in repair.choices),
        tuple(form.translate(_WITHOUT_DOTS) for form in repair.guessed),
    )
