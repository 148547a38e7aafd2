"""Putting a noun term in, with the words that agree with it. A language overrides the steps in which it differs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redraft.core.ports import Repair, Site
from redraft.core.trees import Token, Tree
from redraft.languages.agreement.brackets import bracket_after, bracketed, remove_bracket
from redraft.languages.agreement.evidence import doubt_of_features, doubt_of_pos, head_of, surprise, weighed
from redraft.languages.agreement.paradigms import Features, Form, Paradigms, inflected, only
from redraft.languages.agreement.terms import InflectingTerm, Spelled
from redraft.languages.agreement.wording import Wording

# Penalties, in nats.
_OTHER_NUMBER = 1.5
_DISAGREEMENT = 4.0
_NO_SUCH_FORM = 6.0
# Readings that are this much more doubtful than the best are not tried.
_FAR_BEHIND = 5.0
# Below this chance, a word does not count as agreeing with the noun.
_LEAST_AGREEMENT = 0.15

_CAN_AGREE = frozenset(["DET", "ADJ", "NUM", "VERB", "AUX", "PRON", "ADP"])


class Follower(NamedTuple):
    """A word that may agree with the noun, with the chance that it does, and its readings, the likeliest first."""

    token: Token
    chance: float
    readings: Sequence[Form]


class NounPhrase(NamedTuple):
    """The old words at a site, of which `head` is the noun, and the words elsewhere that may follow it."""

    tree: Tree
    site: Site
    head: Token
    followers: Sequence[Follower]


class Proposal(NamedTuple):
    """A repair before its capitals and sound rules. `term` is to stand at the site."""

    wording: Wording
    term: Spelled
    penalty: float
    choices: tuple[tuple[Repair, ...], ...] = ()


class NounRepairs:
    # What a noun has of itself, and what its place in the sentence gives it. Its followers agree in both.
    inherent: tuple[str, ...] = ("Gender",)
    given: tuple[str, ...] = ("Number",)

    def __init__(self, paradigms: Paradigms) -> None:
        self.paradigms = paradigms

    def proposals(self, term: InflectingTerm, tree: Tree, site: Site) -> Iterator[Proposal]:
        phrase = self.phrase_at(tree, site)
        for old, doubt in self.old_features(phrase):
            for new, penalty in self.new_features(term, phrase, old):
                if spelled := term.spelled(self.paradigms, new, (*self.inherent, *self.given)):
                    wording = Wording(tree)
                    penalty += sum(self.follow(wording, phrase, follower, old, new) for follower in phrase.followers)
                    spelled = self.with_bracket(wording, site, term, new) or spelled
                    yield Proposal(wording, spelled, doubt + penalty, tuple(self.pronoun_choices(phrase, old, new)))
                    break

    def with_bracket(self, wording: Wording, site: Site, term: InflectingTerm, new: Features) -> Spelled | None:
        """Where the draft has "file(s)": the term with its own plural in brackets. The old bracket goes."""
        if not (bracket := bracket_after(wording.tree.text, site.span)):
            return None
        remove_bracket(wording, wording.tree, bracket)
        agreeing = (*self.inherent, *self.given)
        one, many = (term.spelled(self.paradigms, {**new, "Number": number}, agreeing) for number in ("Sing", "Plur"))
        return Spelled(bracketed(one.text, many.text), one.guessed + many.guessed) if one and many else None

    def phrase_at(self, tree: Tree, site: Site) -> NounPhrase:
        inside = tree.within(site.span)
        head = head_of(inside)
        followers = []
        for token in tree:
            chance = token.agreement_chances[head.index]
            if chance > _LEAST_AGREEMENT and token not in inside:
                readings = (form for form in self.paradigms.readings(token.lower) if form.pos in _CAN_AGREE)
                followers.append(Follower(token, chance, [form for form, _ in weighed(token, readings)]))
        return NounPhrase(tree, site, head, [follower for follower in followers if follower.readings])

    def old_features(self, phrase: NounPhrase) -> list[tuple[Features, float]]:
        """What the old noun may have, with the doubt of each: by its spelling, its followers and the parser."""
        head, names = phrase.head, (*self.inherent, *self.given)
        doubts: dict[tuple[tuple[str, str], ...], float] = {}
        for form in self.paradigms.readings(head.lower):
            if form.pos in ("NOUN", "PROPN"):
                features = only(form.features, names)
                doubt = doubt_of_features(head, features)
                doubt += sum(self.doubt_of_agreement(phrase, follower, features) for follower in phrase.followers)
                doubts[tuple(features.items())] = doubt
        if not doubts:
            return []
        least = min(doubts.values())
        not_a_noun = doubt_of_pos(head, Form(head.lower, head.lower, "NOUN"))
        return [(dict(key), not_a_noun + doubt - least) for key, doubt in doubts.items() if doubt < least + _FAR_BEHIND]

    def doubt_of_agreement(self, phrase: NounPhrase, follower: Follower, features: Features) -> float:
        if any(form.fits(self.shared(phrase, follower, features)) for form in follower.readings):
            return 0.0
        return min(surprise(1 - follower.chance), _DISAGREEMENT)

    def new_features(self, term: InflectingTerm, phrase: NounPhrase, old: Features) -> list[tuple[Features, float]]:
        """What the term is to have. The first for which it has a form is taken: it may lack the old word's number."""
        new = {**only(old, self.given), **only(term.head.features, self.inherent)}
        other = {**new, "Number": "Sing" if new.get("Number") == "Plur" else "Plur"}
        is_counted = any(follower.token.pos == "NUM" for follower in phrase.followers)
        return [(new, 0.0)] if is_counted else [(new, 0.0), (other, _OTHER_NUMBER)]

    def shared(self, phrase: NounPhrase, follower: Follower, features: Features) -> Features:
        """Those of the noun's features in which this word agrees. Only an attribute shares its case."""
        is_attribute = follower.token.relation in ("det", "amod", "nummod", "acl", "case", "conj")
        return {name: value for name, value in features.items() if name != "Case" or is_attribute}

    def follow(self, wording: Wording, phrase: NounPhrase, follower: Follower, old: Features, new: Features) -> float:
        """Make the word agree with the term if it agreed with the old noun. The result is the doubt of that."""
        before, after = (self.shared(phrase, follower, features) for features in (old, new))
        form = next((form for form in follower.readings if form.fits(before)), None)
        if form is None or before == after:
            return 0.0
        if (changed := inflected(self.paradigms, form, after)) is None:
            return _NO_SUCH_FORM * follower.chance
        if changed.text == form.text:
            return 0.0
        if follower.chance < 0.5:
            return surprise(1 - follower.chance)
        wording.spot_of(follower.token).rewrite(changed.text)
        wording.guessed += [changed.text] * changed.is_guess
        return surprise(follower.chance)

    def pronoun_choices(self, phrase: NounPhrase, old: Features, new: Features) -> Iterator[tuple[Repair, ...]]:
        """For each later pronoun that may refer to the noun: to keep it, or to change it. The parser links none."""
        return iter(())
