"""How small words change beside an edit: elision, short forms and contractions."""

import re
from collections.abc import Iterator, Sequence

from redraft.core.stand_ins import CLOSING_TAG, OPENING_TAG
from redraft.core.words import fold
from redraft.languages.agreement.paradigms import Form
from redraft.languages.agreement.wording import Spot, Wording
from redraft.languages.romance.paradigms import RomanceParadigms

# They are not spoken, so the word after them decides.
SILENT = frozenset([*"«“\"'‘„*_", OPENING_TAG, CLOSING_TAG])
# A draft may have these forms before a vowel, and they are not brought in.
_RARELY = "rarely"
_OF_NOUNS_ONLY = "stressed-a"


class Sounds:
    def __init__(self, paradigms: RomanceParadigms) -> None:
        self._paradigms, tables = paradigms, paradigms.tables
        self._patterns = {name: re.compile("|".join(row), re.IGNORECASE) for name, row in tables["sounds"].items()}
        self._variants = {
            name.removeprefix("before "): {_spaced(plain): _spaced(row[0]) for plain, row in table.items()}
            for name, table in tables.sections.items()
            if name.startswith("before ")
        }
        self._short = self._variants.pop("noun")
        self._particles = tables["particles"]
        self._contractions = dict(self._all_contractions())
        self._parts = {whole: parts for parts, whole in self._contractions.items()}

    def begins_with(self, sound: str, word: str) -> bool:
        def matches(name: str) -> bool:
            return name in self._patterns and bool(self._patterns[name].match(word))

        return matches(sound) and not matches(f"no {sound}")

    def before(self, plain: str, word: str, *, is_noun: bool = True) -> str:
        """A determiner or an adjective as it stands before this word of its noun phrase."""
        short = self._short.get(plain, plain)
        for sound, variants in self._variants.items():
            if self.begins_with(sound, word) and (is_noun or sound != _OF_NOUNS_ONLY):
                return variants.get(short, short)
        return short

    def attribute_readings(self, word: str, following: str) -> list[Form]:
        """Of a word before its noun, by their plain forms: "l'" is "le" or "la"."""
        plains = [word]
        is_plain_too = any(form.pos == "DET" for form in self._paradigms.readings(word))
        for sound, variants in self._variants.items():
            # "mon" before a consonant is no feminine.
            if not is_plain_too or self.begins_with(sound, following):
                plains += [plain for plain, variant in variants.items() if variant == word]
        # The dictionary may have a short form as a word of its own, so the full one comes first.
        plains += [full for full, short in self._short.items() if short in plains]
        forms = (form for plain in dict.fromkeys(reversed(plains)) for form in self._paradigms.readings(plain))
        return list(filter(_can_precede, forms))

    def pronoun_readings(self, word: str) -> Sequence[Form]:
        if word != "l'":
            return self._paradigms.readings(word)
        lemma = min(self._paradigms.tables.words("object pronouns"))
        return self._paradigms.paradigm(Form(word, lemma, "PRON"))[:2]

    def variants(self, plain: str) -> list[str]:
        """The other forms that a word has before its noun."""
        short = self._short.get(plain, plain)
        return [short, *(variants[short] for variants in self._variants.values() if short in variants)]

    def parts(self, word: str) -> tuple[str, str]:
        """The preposition in a word, and the rest: "del" has "de" and "el". Either may be empty."""
        if word in self._parts:
            return self._parts[word]
        if word in self._paradigms.tables.words("prepositions"):
            return next((plain for plain, row in self._particles.items() if row[0] == word), word), ""
        return "", word

    def with_preposition(self, preposition: str, word: str) -> str:
        if whole := self._contractions.get((preposition, fold(word))):
            return whole
        return joined(self.particle_before(preposition, word), word)

    def particle_before(self, plain: str, word: str) -> str:
        variant, sound = self._particles.get(plain, (plain, ""))
        return variant if self.begins_with(sound, word) else plain

    def mend(self, wording: Wording, left: Spot, right: Spot) -> None:
        spots = [spot for spot in wording.spots if spot.text]
        spoken_left = _spoken(spots[spots.index(left) :: -1])
        spoken_right = _spoken(spots[spots.index(right) :])
        if not (spoken_left and spoken_right):
            return
        if spoken_left.form:
            is_noun = not spoken_right.form and spoken_right.token.pos != "ADJ"
            respell(wording, spoken_left, self.before(spoken_left.form.text, spoken_right.text, is_noun=is_noun))
        elif not self._contract(wording, left, right):
            self._mend_particle(wording, spoken_left, spoken_right)

    def _contract(self, wording: Wording, left: Spot, right: Spot) -> bool:
        preposition, rest = self.parts(left.lower)
        whole = None if rest else self._contractions.get((preposition, right.lower))
        # Portuguese keeps the two apart before an infinitive's subject: "antes de o arquivo ser lido".
        was_apart = (preposition, fold(right.span.of(wording.tree.text))) in self._contractions
        if not whole or was_apart or not (right.form or right.lower.endswith(("quel", "quels", "quelles"))):
            return False
        left.rewrite(whole)
        left.gap, right.text, right.gap = right.gap, "", ""
        return True

    def _mend_particle(self, wording: Wording, left: Spot, right: Spot) -> None:
        old = right.span.of(wording.tree.text)
        rows = [(plain, *row) for plain, row in self._particles.items() if left.lower in (plain, row[0])]
        if not rows or (left.token.pos in ("NOUN", "PROPN", "X", "SYM") and len(left.text) == 1):
            return
        plain, variant, sound = next((row for row in rows if self.begins_with(row[2], old)), rows[-1])
        if left.lower == variant:
            if not self.begins_with(sound, right.text) and not (
                sound == _RARELY and self.begins_with("vowel", right.text)
            ):
                respell(wording, left, plain)
        elif self.begins_with(sound, right.text) and (left.is_edited or not self.begins_with(sound, old)):
            respell(wording, left, variant)

    def _all_contractions(self) -> Iterator[tuple[tuple[str, str], str]]:
        for section in ("determiners", "pronouns"):
            rows = self._paradigms.tables[section]
            for key, wholes in rows.items():
                preposition, _, lemma = key.partition(" ")
                for part, whole in zip(rows.get(lemma, ()), wholes, strict=False):
                    for variants in ({}, *self._variants.values()):
                        spelled = variants.get(_spaced(whole), _spaced(whole))
                        if " " not in spelled and " " not in _spaced(whole):
                            yield (preposition, variants.get(part, part)), spelled


def joined(left: str, right: str) -> str:
    return left + right if left.endswith("'") else f"{left} {right}"


def respell(wording: Wording, spot: Spot, text: str) -> None:
    """An elided word loses its space, and one that is no longer elided gets one."""
    if text != spot.lower:
        spot.rewrite(text)
    if spot.lower.endswith("'"):
        spot.text, spot.gap = with_apostrophes_of(wording.tree.text, spot.text), ""
    elif not spot.gap and fold(spot.span.of(wording.tree.text)).endswith("'"):
        spot.gap = " "


def with_apostrophes_of(draft: str, text: str) -> str:
    return text.replace("'", "’") if re.search(r"\w’\w", draft) else text


def _spoken(spots: Sequence[Spot]) -> Spot | None:
    return next((spot for spot in spots if spot.text not in SILENT), None)


def _can_precede(form: Form) -> bool:
    return form.pos in ("DET", "ADJ") or form.features.get("VerbForm") == "Part"


def _spaced(cell: str) -> str:
    return cell.replace("+", " ")
