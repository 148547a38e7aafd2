"""Putting a verb term in: its form, its pronouns, its auxiliary and its object's preposition."""

from collections.abc import Iterator, Sequence

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Site
from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.paradigms import Features, inflected, only
from redraft.languages.agreement.terms import Spelled
from redraft.languages.agreement.wording import Wording
from redraft.languages.romance.adjectives import agreement_at
from redraft.languages.romance.antecedents import likeliest_object
from redraft.languages.romance.auxiliaries import with_auxiliary
from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.moods import Clause, clause_of, doubt_of_reading
from redraft.languages.romance.objects import Objects
from redraft.languages.romance.old_verbs import OldVerb
from redraft.languages.romance.reflexives import Reflexives
from redraft.languages.romance.sentence import Sentence
from redraft.languages.romance.sounds import joined, respell
from redraft.languages.romance.targets import VerbTerm

# In nats.
_PLAIN_VERB, _MAY_BE_COMMAND, _FAR_BEHIND, _GUESSED_PRONOUN = 0.2, 1.2, 2.0, 0.7


def verb_proposals(term: VerbTerm, sentence: Sentence, site: Site) -> Iterator[Proposal]:
    phrase = [token.index for token in sentence.tree.within(site.span)]
    head = phrase[0]
    if not (hosts := sentence.paradigms.hosts(sentence.lower(head))):
        return
    clause = clause_of(sentence, head)
    if (not_a_verb := _doubt_of_verb(sentence, head, clause, site)) is None:
        return
    doubts = [doubt_of_reading(sentence, head, host.verb, clause, site) for host in hosts]
    for host, doubt in zip(hosts, doubts, strict=True):
        if doubt < min(doubts) + _FAR_BEHIND:
            old = OldVerb(sentence, phrase, host.verb, host.clitics, clause)
            if proposal := _proposal(term, old):
                yield proposal._replace(penalty=proposal.penalty + not_a_verb + doubt - min(doubts))


def _doubt_of_verb(sentence: Sentence, head: int, clause: Clause, site: Site) -> float | None:
    """None if the word cannot be a verb here."""
    chance = sentence.chance(head, "VERB", "AUX")
    if any(form.pos == "VERB" for form in sentence.adjectives(head)):
        chance = max(chance, sentence.adjective_chance(head))
    is_auxiliary = sentence.is_form_of(head, "be") or sentence.is_form_of(head, "have")
    if (
        sentence.auxiliary_of(following := sentence.after(head)) == head
        and sentence.adjective_chance(following) > 0.5
        and is_auxiliary
    ):
        return None
    has_object = sentence.opens_bare_phrase(head + 1)
    if sentence.determiners(head - 1) and not sentence.is_in(head - 1, "clitics") and chance < 0.5:
        return None
    is_plain = site.used_as == PartOfSpeech.VERB or (clause is Clause.COMMAND and has_object)
    if is_plain or all(form.pos == "VERB" and not form.is_guess for form in sentence.readings(head)):
        return min(surprise(chance), _PLAIN_VERB)
    if clause is Clause.COMMAND and site.used_as is None and not sentence.preposition(head + 1):
        return min(surprise(chance), _MAY_BE_COMMAND)
    return surprise(chance) if chance > 0.05 else None


def _proposal(term: VerbTerm, old: OldVerb) -> Proposal | None:
    sentence = old.sentence
    wording, objects = Wording(sentence.tree), Objects(old, term)
    reflexives = Reflexives(old, term, objects)
    penalty = objects.mend(wording, is_reflexive=reflexives.is_wanted)
    if penalty is None or not reflexives.is_possible:
        return None
    features = old.form.features
    if features["VerbForm"] == "Part":
        features, doubt = _participle(term, old, wording, reflexives)
        penalty += doubt
    forms = {
        index: inflected(sentence.paradigms, form, features) for index, form in {0: term.head, **term.followers}.items()
    }
    if not (head := forms[0]) or not all(forms.values()):
        return None
    if (text := reflexives.with_pronouns(wording, head)) is None:
        return None
    words = [form.text if (form := forms.get(index)) else word for index, word in enumerate(term.words)]
    penalty += _mend_elision(sentence, wording, old.head, text)
    guessed = tuple(form.text for form in forms.values() if form and form.is_guess and form.text != form.lemma)
    return Proposal(wording, Spelled(_with_rest(old, wording, text, words[1:]), guessed), penalty)


def _participle(term: VerbTerm, old: OldVerb, wording: Wording, reflexives: Reflexives) -> tuple[Features, float]:
    sentence = old.sentence
    forms = [form for form in sentence.verbs(old.head) if form.features["VerbForm"] == "Part"]
    cell, doubt = agreement_at(sentence, old.head, forms)
    voice = {"Voice": "Pass"}
    if sentence.is_perfect_with_have(old.head):
        cell, doubt, voice = only(forms[0].features, CELLS[0]), 0.0, {}
    if changed := with_auxiliary(old, term.head.lemma, wording, reflexives):
        cell, doubt = changed
    return {"VerbForm": "Part", **cell, **voice}, doubt


def _mend_elision(sentence: Sentence, wording: Wording, verb: int, text: str) -> float:
    """An object pronoun before the verb is elided before a vowel. "L'" does not tell what it is when it is not."""
    word, has_vowel = sentence.lower(verb - 1), sentence.sounds.begins_with("vowel", text)
    if word == "l'" and not has_vowel:
        respell(wording, wording.spots[verb - 1], likeliest_object(sentence, verb))
        return _GUESSED_PRONOUN
    if word in ("le", "la") and has_vowel and sentence.has_trait("elided-objects"):
        respell(wording, wording.spots[verb - 1], "l'")
    return 0.0


def _with_rest(old: OldVerb, wording: Wording, verb: str, rest: Sequence[str]) -> str:
    """A negation stays beside the verb: "ne mettez pas à jour"."""
    sentence, words = old.sentence, [verb]
    words += [sentence.tree.tokens[at].text for at in old.interruptions]
    following = old.phrase[-1] + 1
    if (
        rest
        and sentence.is_in(following, "interruptions")
        and sentence.is_adverb(following)
        and old.form.features["VerbForm"] == "Fin"
    ):
        spot = wording.spots[following]
        spot.text = joined(spot.text, " ".join(rest))
        return " ".join(words)
    return " ".join([*words, *rest])
