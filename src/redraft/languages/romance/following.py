"""Rewriting the words that agree with a noun whose gender or number changes."""

from collections.abc import Iterable, Sequence

from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.paradigms import Features, Form, inflected, only
from redraft.languages.agreement.wording import Wording
from redraft.languages.romance.attributes import Attribute, attributes_before, is_article
from redraft.languages.romance.followers import Follower, Followers
from redraft.languages.romance.sentence import Sentence
from redraft.languages.romance.sounds import respell

_NO_SUCH_FORM = 6.0


class Following:
    """`penalty` sums the doubt of each word that is changed, and of each that might have had to be."""

    def __init__(self, sentence: Sentence, old: Features, new: Features) -> None:
        self._sentence, self._old, self._new = sentence, old, new
        self.wording, self.penalty = Wording(sentence.tree), 0.0
        self._done: set[int] = set()

    def make(self, phrase: Sequence[int], head: int, attributes: Sequence[Attribute]) -> None:
        self.settle(attributes)
        if self._old == self._new:
            return
        words = sorted({*self._done, *phrase})
        followers = Followers(self._sentence, words, head, self._old)
        if conjuncts := self._conjuncts(head):
            self._follow_conjuncts(words, head, conjuncts, followers)
        else:
            self._follow(followers, self._new)
            if self._old["Number"] != self._new["Number"]:
                self._follow(followers.finite_verbs(), only(self._new, ["Number"]))
        self._follow(self._demonstrative(words[0]), self._new)
        if picker := self._picker(words[0]):
            gender = only(self._new, ["Gender"])
            self.settle(attributes_before(self._sentence, picker.at), picker.form.features, gender)
            self._follow([picker], gender)
            if not _is_plural(picker.form):
                whole = range(picker.at, words[-1] + 1)
                self._follow(Followers(self._sentence, whole, picker.at, picker.form.features), gender)

    def settle(self, attributes: Sequence[Attribute], old: Features | None = None, new: Features | None = None) -> None:
        """The words before the noun get their plain forms, from which the sound rules choose."""
        old, new = old or self._old, new or self._new
        for at, readings, chance, stands_apart in attributes:
            names = ["Gender"] if stands_apart else list(old)
            fitting = [form for form in readings if form.fits(only(old, names))]
            # An article that did not agree with the old noun is mended too.
            is_sure = (
                chance == 1 and is_article(self._sentence, readings[0]) and not self._sentence.is_in(at, "prepositions")
            )
            if not (fitting or is_sure):
                continue
            form = self._likeliest(at, fitting or readings)
            changed = inflected(self._sentence.paradigms, form, only(new, names))
            if changed is None or changed.text != form.text:
                self.penalty += _NO_SUCH_FORM if changed is None else surprise(max(chance, 1 - chance))
            if changed and chance >= 0.5:
                self._done.add(at)
                spot = self.wording.spots[at]
                spot.form = None if stands_apart else changed
                if changed.text != form.text:
                    respell(self.wording, spot, changed.text)

    def _likeliest(self, at: int, readings: Sequence[Form]) -> Form:
        """ "Des" is "de" and "les", or the plural of "un"."""
        has_preposition = self._sentence.is_noun(at - 1) or self._sentence.chance(at, "ADP") > 0.5
        return max(readings, key=lambda form: (" " in form.lemma) == has_preposition)

    def _follow(self, followers: Iterable[Follower], new: Features) -> None:
        for at, form, chance, clitic in followers:
            changed = inflected(self._sentence.paradigms, form, new)
            if at in self._done or (changed and changed.text == form.text):
                continue
            if changed is None:
                self.penalty += _NO_SUCH_FORM * chance
            elif (text := self._spelling(at, changed, clitic)) != self._sentence.lower(at):
                self.penalty += surprise(max(chance, 1 - chance))
                if chance >= 0.5:
                    self._done.add(at)
                    respell(self.wording, self.wording.spots[at], text)
                    self.wording.guessed += [text] * changed.is_guess

    def _spelling(self, at: int, changed: Form, clitic: int | None) -> str:
        sentence, word = self._sentence, self._sentence.lower(at)
        if clitic is not None:
            verb, clitics = next(host for host in sentence.paradigms.hosts(word) if host.clitics)
            return (
                sentence.paradigms.enclitics.attached(verb, (*clitics[:clitic], changed.text, *clitics[clitic + 1 :]))
                or word
            )
        if changed.pos == "PRON":
            is_before_vowel = sentence.sounds.begins_with("vowel", sentence.lower(at + 1))
            is_elided = word.endswith("'") or (is_before_vowel and sentence.has_trait("elided-objects"))
            return "l'" if is_elided and changed in sentence.sounds.pronoun_readings("l'") else changed.text
        stands_before = changed.pos == "DET" and sentence.adjectives(at + 1) and not sentence.has_trait("full-headless")
        if stands_before or (changed.pos == "DET" and word.endswith("'")):
            return sentence.sounds.before(changed.text, sentence.lower(at + 1), is_noun=False)
        return changed.text

    def _conjuncts(self, head: int) -> list[int]:
        """The other nouns of "el archivo y la carpeta"."""
        sentence, token = self._sentence, self._sentence.tree.tokens[head]
        first = token.head if token.relation == "conj" and token.head is not None else head
        nouns = [first, *(one.index for one in sentence.tree if one.head == first and one.relation == "conj")]
        others = [at for at in nouns if at != head and sentence.is_noun(at)]
        between = range(min([head, *others]), max([head, *others]))
        return [] if any(sentence.is_verb(at, "Fin") for at in between) else others

    def _follow_conjuncts(self, words: Sequence[int], head: int, others: Sequence[int], followers: Followers) -> None:
        """After the last noun, a singular agrees with that one. A plural is feminine only if all the nouns are."""
        sentence, last = self._sentence, max(head, *others)
        for one in followers:
            if one.at < last or one.at in followers.beside or (last == head and not _is_plural(one.form)):
                self._follow([one], self._new)
        if not any(sentence.may_have(at, {"Gender": "Masc"}) for at in others):
            whole = range(min(words[0], *others), max(words[-1], *others) + 1)
            shared = Followers(sentence, whole, min(head, *others), {**self._old, "Number": "Plur"})
            # A feminine plural keeps the adjectives beside it.
            is_own = last > head and self._old["Gender"] == "Fem" and sentence.may_have(last, {"Number": "Plur"})
            self._follow(
                [one for one in shared if not (is_own and one.at in shared.beside)], only(self._new, ["Gender"])
            )

    def _demonstrative(self, first: int) -> list[Follower]:
        """A subject that points at the noun: "esta es la prueba"."""
        sentence, at = self._sentence, self._sentence.before(self._sentence.before(first))
        if not sentence.is_form_of(sentence.before(first), "be") or sentence.preposition(first) or sentence.is_noun(at):
            return []
        forms = (form for form in sentence.readings(at) if form.lemma in sentence.words("demonstratives"))
        return [Follower(at, form, 1.0) for form in forms if form.fits(self._old)][:1]

    def _picker(self, first: int) -> Follower | None:
        """The word that picks from the noun: "una de las carpetas"."""
        sentence = self._sentence
        at = first - 1 - sentence.is_in(first - 1, "of")
        if self._old["Number"] != "Plur" or sentence.preposition(at + 1) not in sentence.words("of"):
            return None
        forms = [*sentence.readings(at), *sentence.determiners(at)]
        picking = (form for form in forms if form.lemma.split()[-1] in sentence.words("picking") and form.pos != "NOUN")
        form = next((form for form in picking if form.fits(only(self._old, ["Gender"]))), None)
        is_adverb = form and form.lemma in sentence.words("adverbs") | {"poco", "pouco"} and not _is_plural(form)
        return Follower(at, form, 1.0) if form and not is_adverb else None


def _is_plural(form: Form) -> bool:
    return form.features["Number"] == "Plur"
