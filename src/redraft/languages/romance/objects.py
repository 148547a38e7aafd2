"""The preposition with which a verb takes its object: "abrir el archivo", but "acceder al archivo"."""

from redraft.languages.agreement.wording import Wording
from redraft.languages.romance.attributes import is_numeral
from redraft.languages.romance.old_verbs import OldVerb
from redraft.languages.romance.sounds import SILENT, respell
from redraft.languages.romance.targets import VerbTerm

# In nats.
_BY_TABLE, _ASSUMED = 0.1, 0.6


class Objects:
    """A verb that no table lists is taken to have a direct object."""

    def __init__(self, old: OldVerb, term: VerbTerm) -> None:
        self._old, self._term, self._sentence = old, term, old.sentence
        self._lemma, self._next = " ".join(term.words).lower(), old.sentence.after(old.phrase[-1])
        self._preposition, self._article = old.sentence.sounds.parts(old.sentence.lower(self._next))
        if self._is_article_like_preposition():
            self._preposition, self._article = "", old.sentence.lower(self._next)
        self._had_pronoun = bool(old.clitics or old.pronouns_before)
        self.is_governed = self._preposition == self._listed("object with", old.lemma, self._had_pronoun)

    @property
    def is_direct(self) -> bool:
        """Whether the old verb's direct object follows it."""
        sentence, token = self._sentence, self._sentence.tree.at(self._next)
        if token is None or self._old.is_passive or self.is_governed:
            return False
        if self._preposition:
            # "Des" may be an article.
            return bool(sentence.determiners(self._next)) and sentence.chance(self._next, "DET") > 0.5
        is_name = token.text in SILENT or token.text[0].isupper() or is_numeral(sentence, self._next)
        return bool(sentence.determiners(self._next)) or sentence.is_noun(self._next) or is_name

    @property
    def takes_no_object(self) -> bool:
        """Whether the new verb has no direct object, and so no passive."""
        words = self._sentence.words
        if self._lemma in words("transitive") | words("perfect with either") and not self._term.preposition:
            return False
        return bool(self.wanted(is_reflexive=False)) or self._lemma in words("intransitive") | words("perfect with be")

    def wanted(self, *, is_reflexive: bool) -> str | None:
        return self._term.preposition or self._listed("object with", self._lemma, is_reflexive) or self._of_own_noun()

    def mend(self, wording: Wording, *, is_reflexive: bool) -> float | None:
        """The doubt of what was done. None if the term does not fit the old verb's objects."""
        sentence, wanted = self._sentence, self.wanted(is_reflexive=is_reflexive)
        if self._old.is_passive and any(map(sentence.paradigms.may_be_verb, self._term.words[1:2])):
            return None
        if self.takes_no_object and (self._old.is_passive or self._old.has_object_before):
            return None
        has_article = bool(self._preposition and self._article)
        if not has_article and sentence.is_verb(self._next + bool(self._preposition), "Inf"):
            return self._mend_infinitive(wording)
        if self.is_governed:
            return self._mend_governed(wording, wanted, is_reflexive)
        if not (self.is_direct and (self.takes_no_object or (is_reflexive and self._term.is_reflexive))):
            return 0.0
        if not wanted:
            # Then what follows must be the subject: "se produjo un error".
            is_intransitive = self._old.form.lemma in sentence.words("intransitive") | sentence.words("perfect with be")
            return 0.0 if is_intransitive or self._had_pronoun else None
        spot = wording.spots[self._next]
        if self._preposition == wanted:
            # "De" and "des outils" make "d'outils".
            respell(wording, spot, sentence.sounds.particle_before(wanted, sentence.lower(self._next + 1)))
        else:
            spot.text = sentence.sounds.with_preposition(wanted, spot.text)
        return _BY_TABLE

    def _is_article_like_preposition(self) -> bool:
        """The Portuguese "a" is either."""
        sentence, at = self._sentence, self._next
        if not (sentence.is_in(at, "prepositions") and sentence.tree.at(at + 1)):
            return False
        fits = any(sentence.may_have(at + 1, form.features) for form in sentence.determiners(at))
        return fits and sentence.chance(at, "DET") > 0.5

    def _mend_governed(self, wording: Wording, wanted: str | None, is_reflexive: bool) -> float | None:
        sentence, words = self._sentence, self._sentence.words
        if wanted == self._preposition:
            return 0.0
        is_transitive = self._lemma in words("transitive")
        is_motion = self._old.form.lemma in words("motion")
        if not wanted and (is_reflexive or self.takes_no_object or (is_motion and not is_transitive)):
            return _ASSUMED
        following = self._next + 1
        is_bare = not (self._article or sentence.determiners(following) or sentence.is_in(following, "that"))
        is_common = sentence.lower(following).isalpha() and sentence.tree.tokens[following].text.islower()
        if is_bare and is_common and not sentence.has_trait("bare-objects"):
            return None
        self._replace(wording, wanted or "")
        return _BY_TABLE if wanted or is_transitive else _ASSUMED

    def _mend_infinitive(self, wording: Wording) -> float:
        had = self._listed("infinitive with", self._old.lemma, True)
        wanted = self._term.preposition or self._listed("infinitive with", self._lemma, True)
        if had != (self._preposition or "_"):
            return 0.0
        if wanted is None or wanted == had:
            return _ASSUMED * (wanted is None)
        if self._preposition:
            self._replace(wording, wanted.strip("_"))
        else:
            spot = wording.spots[self._next]
            spot.text = self._sentence.sounds.with_preposition(wanted, spot.text)
        return _BY_TABLE

    def _replace(self, wording: Wording, preposition: str) -> None:
        sounds, spot, following = self._sentence.sounds, wording.spots[self._next], self._sentence.lower(self._next + 1)
        contracted = sounds.with_preposition(preposition, self._article or following)
        if self._article:
            respell(wording, spot, contracted if preposition else self._article)
        elif not preposition:
            wording.remove(spot)
        elif self._sentence.determiners(self._next + 1) and " " not in contracted:
            wording.remove(spot)
            respell(wording, wording.spots[self._next + 1], contracted)
        else:
            respell(wording, spot, sounds.particle_before(preposition, following))

    def _listed(self, table: str, lemma: str, may_be_reflexive: bool) -> str | None:
        key, rows = lemma.replace(" ", "+"), self._sentence.paradigms.tables[table]
        keys = [f"se+{key}", key] if may_be_reflexive else [key]
        return next((preposition for one in keys for preposition, verbs in rows.items() if one in verbs), None)

    def _of_own_noun(self) -> str | None:
        """The object of "hacer una copia" is the noun's: "hacer una copia del archivo"."""
        sentence, rest = self._sentence, self._lemma.split()[1:]
        nouns = (word for word in rest[:2] if sentence.paradigms.declension.is_noun(word.rpartition("'")[2]))
        is_own_object = bool(rest) and not sentence.sounds.parts(rest[0])[0] and not self._term.followers
        if is_own_object and any(nouns) and not sentence.paradigms.may_be_verb(rest[0]):
            return sentence.paradigms.of
        return None
