"""A term in the place of another part of speech, where the two languages word a thing differently."""

from collections.abc import Iterator, Sequence

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Site
from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.terms import InflectingTerm, Spelled
from redraft.languages.agreement.wording import Wording
from redraft.languages.romance.adjectives import agreement_at, placed
from redraft.languages.romance.attributes import attributes_before
from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.sentence import Sentence
from redraft.languages.romance.sounds import respell

# In nats.
_CONVERTED, _FOR_IDIOM = 1.5, 0.3


class Conversions:
    def __init__(self, sentence: Sentence, site: Site) -> None:
        self._sentence, self._used_as = sentence, site.used_as
        self._phrase = [token.index for token in sentence.tree.within(site.span)]
        self._first, self._next = self._phrase[0], self._phrase[-1] + 1
        self._of = sentence.paradigms.of

    def of_idiom(self, terms: Sequence[InflectingTerm]) -> Iterator[Proposal]:
        """ "Valor por defecto" becomes "valor estándar", though "estándar" is a noun too."""
        for term in terms:
            if term.head.pos == "ADJ" and self._sentence.is_in(self._first, "idioms"):
                yield from self._adjective_for_complement(term, _FOR_IDIOM)

    def proposals(self, terms: Sequence[InflectingTerm]) -> Iterator[Proposal]:
        kinds = {term.head.pos for term in terms}
        for term in terms:
            if term.head.pos == "ADJ":
                is_noun_too = self._sentence.paradigms.declension.is_noun(term.head.text)
                yield from () if is_noun_too else self._adjective_for_complement(term, _CONVERTED)
                yield from self._for_label(term)
            elif term.head.pos == "VERB":
                yield from self._verb_for_noun(term) if "NOUN" not in kinds else ()
            else:
                yield from self._noun_for_adjective(term) if "ADJ" not in kinds else ()
                yield from self._noun_for_verb(term) if "VERB" not in kinds else ()

    def _noun_for_adjective(self, term: InflectingTerm) -> Iterator[Proposal]:
        """ "Entrega saliente" becomes "entrega de salida"."""
        sentence, index, text = self._sentence, self._first, " ".join(term.words)
        is_beside_noun = sentence.is_noun(index - 1) or sentence.is_noun(self._next)
        has_complement = sentence.is_verb(index, "Part") and bool(sentence.preposition(self._next))
        if sentence.adjective_chance(index) < 0.5:
            return
        if not is_beside_noun or has_complement or sentence.is_adverb(index - 1) or self._is_heading():
            yield from self._for_label(term)
            return
        if text.lower() not in sentence.words("appositions") and term.head.pos != "PROPN":
            text = sentence.sounds.with_preposition(self._of, text)
        features, _ = agreement_at(sentence, index, sentence.adjectives(index))
        proposal = placed(sentence, self._phrase, Spelled(text), features, may_precede=False)
        yield proposal._replace(penalty=proposal.penalty + _CONVERTED)

    def _adjective_for_complement(self, term: InflectingTerm, penalty: float) -> Iterator[Proposal]:
        """ "Sistema de producción" becomes "sistema productivo"."""
        sentence, index = self._sentence, self._first
        is_modified = sentence.adjective_chance(self._next) > 0.5 or sentence.is_noun(self._next)
        is_complement = sentence.is_in(index - 1, "prepositions") and sentence.is_noun(index - 2)
        if is_complement and not (is_modified or sentence.is_verb(index, "Inf")):
            features = next(iter(sentence.cells(index - 2)), CELLS[0])
            if spelled := term.spelled(sentence.paradigms, features, list(features)):
                wording = Wording(sentence.tree)
                wording.remove(wording.spots[index - 1])
                yield Proposal(wording, spelled, penalty)

    def _noun_for_verb(self, term: InflectingTerm) -> Iterator[Proposal]:
        """The heading "Exportar los datos" becomes "Exportación de los datos"."""
        sentence, following = self._sentence, self._next
        is_infinitive = any(
            form.text == form.lemma == sentence.lower(self._first) for form in sentence.verbs(self._first)
        )
        if not (is_infinitive and self._is_heading()) or self._used_as == PartOfSpeech.VERB:
            return
        wording = Wording(sentence.tree)
        has_object = sentence.is_noun(following) or sentence.determiners(following) or sentence.adjectives(following)
        if has_object and (not sentence.preposition(following) or sentence.is_in(following, "clitics")):
            spot = wording.spots[following]
            spot.text = sentence.sounds.with_preposition(self._of, spot.text)
        elif (
            sentence.is_adverb(following)
            or sentence.is_in(following, "coordinators")
            or sentence.is_verb(following, "Inf")
        ):
            return
        yield Proposal(wording, Spelled(" ".join(term.words)), _CONVERTED)

    def _verb_for_noun(self, term: InflectingTerm) -> Iterator[Proposal]:
        """The heading "Exportación de los datos" becomes "Exportar los datos"."""
        sentence, following = self._sentence, self._next
        is_modified = sentence.adjective_chance(following) > 0.5 or sentence.is_in(following, "coordinators")
        later = range(following, len(sentence.tree.tokens))
        is_modified |= any(sentence.tree.tokens[at].agrees_with == self._first for at in later)
        is_modified |= any(sentence.is_verb(at, "Part") and sentence.is_in(at - 1, "negations") for at in later)
        is_verb = any(not form.is_guess for form in sentence.verbs(self._first)) and not sentence.preposition(following)
        if is_verb or is_modified or not self._is_heading():
            return
        wording, (preposition, article) = Wording(sentence.tree), sentence.sounds.parts(sentence.lower(following))
        if preposition == self._of and self._used_as == PartOfSpeech.NOUN:
            return
        if preposition == self._of and article:
            respell(wording, wording.spots[following], article)
        elif preposition == self._of:
            wording.remove(wording.spots[following])
        yield Proposal(wording, Spelled(" ".join(term.words)), _CONVERTED)

    def _for_label(self, term: InflectingTerm) -> Iterator[Proposal]:
        sentence, following = self._sentence, self._next
        ends = not sentence.lower(following).isalpha() or sentence.is_in(following, "coordinators")
        if self._is_heading() and (
            ends or (sentence.is_in(following, "prepositions") and not sentence.is_in(following, "of"))
        ):
            yield Proposal(Wording(sentence.tree), Spelled(" ".join(term.words)), _CONVERTED)

    def _is_heading(self) -> bool:
        """Whether the word opens a text that is no sentence, or the name of a button or a page inside one."""
        sentence, index = self._sentence, self._first
        if any(one.text.isalnum() for one in sentence.tree.tokens[:index]):
            is_named = sentence.tree.tokens[index].text[0].isupper() and sentence.lower(index - 1) not in ".!?"
            return is_named and not attributes_before(sentence, index)
        has_verb = any(sentence.is_verb(at, "Fin") for at in range(self._next, len(sentence.tree.tokens)))
        return len(sentence.tree.tokens) <= self._next + 1 or not (
            has_verb or sentence.tree.text.rstrip().endswith(".")
        )
