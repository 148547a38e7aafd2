"""Making the words that agree with a noun follow it when its features change. Results are doubts, in nats."""

from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.agreement.wording import Spot, Wording
from redraft.languages.slavic.lexicon.forms import GENDER_AND_NUMBER, INHERENT, has
from redraft.languages.slavic.reading.links import Link, Links, Role
from redraft.languages.slavic.reading.syntax import IMPOSSIBLE
from redraft.languages.slavic.reading.words import Word


class Rewriting:
    """One repair in the making: what the draft says, and its new wording."""

    def __init__(self, links: Links) -> None:
        self.links, self.reader, self.sentence, self.syntax = links, links.reader, links.sentence, links.syntax
        self.wording, self._paradigms = Wording(self.sentence.tree), self.sentence.paradigms

    def spot(self, word: Word) -> Spot:
        return self.wording.spot_of(self.sentence.token(word))

    def rewrite(self, word: Word, form: Form | None) -> float:
        if form is None:
            return IMPOSSIBLE
        if not self._is_spelled(word, form):
            spot = self.spot(word)
            spot.rewrite(form.text.upper() if len(spot.text) > 1 and spot.text.isupper() else form.text)
            self.wording.guessed += [form.text] * form.is_guess
        return 0.0

    def follow(self, noun: Word, old: Features, new: Features) -> float:
        """Rewrite all that agrees with the noun."""
        if old == new:
            return 0.0
        words = (word for word in self.sentence.words if word is not noun and word not in self.sentence.inside)
        return sum(self._follow(word, noun, old, new) for word in words)

    def follow_as_pronoun(self, word: Word, old: Features, new: Features) -> float:
        """It keeps its own case, and has words that agree with it in turn."""
        readings = [reading for reading in self.reader.readings(word) if reading.form.fits(old)]
        if not readings or old == new:
            return 0.0
        own = [only(reading.features, ("Case", "Number")) for reading in readings]
        forms = [self._pronoun(word, one.form, {**case, **new}) for one, case in zip(readings, own, strict=True)]
        alike = [
            one for one, form in zip(readings, forms, strict=True) if form and forms[0] and form.text == forms[0].text
        ]
        doubt = surprise(sum(one.chance for one in alike) / sum(one.chance for one in readings))
        return doubt + self.rewrite(word, forms[0]) + self.follow(word, {**own[0], **old}, {**own[0], **new})

    def _is_spelled(self, word: Word, form: Form) -> bool:
        return self._paradigms.plain(form.text) == self._paradigms.plain(word.text)

    def _follow(self, word: Word, noun: Word, old: Features, new: Features) -> float:
        if word.is_numeral and word in self.sentence.modifiers(noun):
            return self._follow_as_numeral(word, old, new)
        if self._picks_from(word, noun):
            return self.follow_as_pronoun(word, only(old, INHERENT), only(new, INHERENT))
        if not (link := self.links.link(word, noun, old)):
            return 0.0
        before, after = only(old, GENDER_AND_NUMBER), only(new, GENDER_AND_NUMBER)
        form = self._paradigms.agreeing(link.form, self._wanted(word, link, noun, old, new))
        stays = before == after if link.role is Role.RELATIVE else form and self._is_spelled(word, form)
        if stays:
            return 0.0
        chance = self.links.chance(word, noun, link)
        if chance < 0.5:
            return surprise(1 - chance)
        if link.role is Role.RELATIVE:
            return surprise(chance) + self.follow_as_pronoun(word, before, after)
        return surprise(chance) + self.rewrite(word, form)

    def _wanted(self, word: Word, link: Link, noun: Word, old: Features, new: Features) -> Features:
        role, form, _ = link
        demands = self.links.demands(word, role, form, noun, new)
        if role is not Role.ATTRIBUTE:
            return {**only(form.features, ["Case"]), **demands[0]}
        # "одна или несколько папок"
        if old["Number"] == new["Number"] == "Plur" and has(form, "Number", "Sing"):
            return demands[-1]
        # Before a numeral either case will do, so the draft's stays.
        numeral = self.sentence.numeral(noun)
        if numeral and word.index < numeral.index:
            return next(filter(form.fits, demands), demands[0])
        return demands[0]

    def _follow_as_numeral(self, word: Word, old: Features, new: Features) -> float:
        before, after = map(self.syntax.counting.of_numeral, (old, new))
        forms = [form for form in word.forms if form.pos == "NUM" and "Case" in form.features and form.fits(before)]
        return self.rewrite(word, self._paradigms.agreeing(forms[0], after)) if forms and before != after else 0.0

    def _pronoun(self, word: Word, form: Form, features: Features) -> Form | None:
        if not has(form, "Person", "3"):
            return self._paradigms.agreeing(form, features)
        is_possessive = self.sentence.is_possessive(word)
        follows_preposition = self.sentence.before(word).is_preposition and not is_possessive
        is_stressed = follows_preposition or (is_possessive and features["Case"] == "Gen")
        wanted = {
            **features,
            "PrepCase": "Pre" if follows_preposition else "Npr",
            "Variant": "Long" if is_stressed else "Short",
        }
        return next((other for other in self._paradigms.paradigm(form) if other.fits(wanted)), None)

    def _picks_from(self, word: Word, noun: Word) -> bool:
        """As "один" in "один из файлов"."""
        if not (word.is_in("pickers") or word.has("Degree", "Sup")):
            return False
        preposition = self.sentence.after(word)
        is_out_of = preposition.is_in("out_of") and preposition is self.sentence.preposition(noun)
        return is_out_of and any(one.features["Number"] == "Plur" for one in self.reader.readings(noun)[:1])
