"""Russian's repairs have "ё" or "е", as the draft does."""

import re

from redraft.core.entries import Entry
from redraft.core.ports import Repair, Site
from redraft.languages.slavic.grammar import SlavicGrammar

WITHOUT_DOTS = str.maketrans("ёЁ", "еЕ")


class RussianGrammar(SlavicGrammar):
    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        repairs = super().repairs(entry, text, site)
        return repairs if not repairs or self._writes_dots(entry, text) else list(map(_without_dots, repairs))

    def _writes_dots(self, entry: Entry, text: str) -> bool:
        """If the draft has no word that shows it, the glossary's spelling decides."""
        if "ё" in text.lower():
            return True
        if "ё" not in entry.target.lower():
            return False
        words = re.findall("[а-я]*е[а-я]*", text.lower())
        return not any(all("ё" in form.text for form in self.paradigms.readings(word)) for word in words)


def _without_dots(repair: Repair) -> Repair:
    return Repair(
        tuple(change._replace(text=change.text.translate(WITHOUT_DOTS)) for change in repair.changes),
        repair.penalty,
        tuple(tuple(map(_without_dots, choice)) for choice in repair.choices),
        tuple(form.translate(WITHOUT_DOTS) for form in repair.guessed),
    )
