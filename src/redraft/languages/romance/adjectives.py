"""Putting an adjective in, or a phrase that does an adjective's work."""

from collections.abc import Iterator, Sequence

from redraft.core.ports import Site
from redraft.languages.agreement.evidence import doubt_of_features, surprise
from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.agreement.terms import InflectingTerm, Spelled
from redraft.languages.romance.attributes import attribute_chance, attributes_before, names_after
from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.following import Following
from redraft.languages.romance.moods import before_verb
from redraft.languages.romance.sentence import Sentence

_MOVED = 0.3
# The chance of an adjective after a noun and "non".
_NEGATED = 0.9
# Weights beside the parser's links: of the noun next to the word, and of the parser's own guess at its features.
_BESIDE, _OWN_GUESS = 0.7, 0.1
_UNMARKED = 0.02


def agreement_at(sentence: Sentence, index: int, forms: Sequence[Form]) -> tuple[Features, float]:
    """An adjective's or participle's gender and number, with the doubt. "Verde" has its gender from its noun."""
    cells = [cell for cell in CELLS if any(form.fits(cell) for form in forms)] or CELLS
    if len(cells) == 1:
        return cells[0], 0.0
    token, auxiliary = sentence.tree.tokens[index], sentence.auxiliary_of(index)
    links = list(token.agreement_chances)
    if auxiliary is not None:
        links = list(map(max, links, sentence.tree.tokens[auxiliary].agreement_chances))
    beside = index + 1 if _is_before_noun(sentence, index, index) else sentence.before(index)
    while beside < index and _is_neutral_adjective(sentence, beside):
        beside -= 1
    if auxiliary is not None:
        beside = before_verb(sentence, auxiliary)
    if any(form.pos in ("NOUN", "PRON", "ADJ") for form in sentence.readings(beside)) or sentence.is_noun(beside):
        links[beside] += _BESIDE
    weights = [
        _UNMARKED * (cell["Gender"] == "Masc") + _OWN_GUESS / (1 + doubt_of_features(token, cell)) ** 2
        for cell in cells
    ]
    for at, link in enumerate(links):
        fitting = [place for place, cell in enumerate(cells) if link > _UNMARKED and cell in sentence.cells(at)]
        for place in fitting:
            weights[place] += link / len(fitting)
    return cells[weights.index(max(weights))], surprise(max(weights) / sum(weights))


def adjective_proposals(term: InflectingTerm, sentence: Sentence, site: Site) -> Iterator[Proposal]:
    phrase = [token.index for token in sentence.tree.within(site.span)]
    head = next((at for at in phrase if not sentence.is_in(at, "adverbs")), phrase[0])
    forms = _readings(sentence, head)
    chance = max(sentence.adjective_chance(head), sentence.chance(head, "ADJ"))
    if sentence.is_noun(phrase[0] - 1):
        chance = max(chance, attribute_chance(sentence, head), _NEGATED * (head > phrase[0]))
    if not forms and sentence.is_noun(head) and sentence.is_noun(head - 1):
        # A noun that does an adjective's work: "valor estándar".
        chance = max(chance, 0.3)
    if sentence.is_perfect_with_have(head) and not any(
        form.pos == "VERB" for form in sentence.paradigms.readings(term.head.text)
    ):
        return
    if chance > 0.05:
        features, doubt = agreement_at(sentence, head, forms)
        if spelled := term.spelled(sentence.paradigms, features, list(features)):
            is_invariable = len({form.text for form in sentence.paradigms.paradigm(term.head)}) < 3
            may_precede = len(term.words) == 1 and term.head.lemma in sentence.words("prenominal")
            proposal = placed(sentence, phrase, spelled, features, may_precede=may_precede)
            yield proposal._replace(penalty=proposal.penalty + surprise(chance) + doubt * (not is_invariable))


def placed(
    sentence: Sentence, phrase: Sequence[int], term: Spelled, features: Features, *, may_precede: bool
) -> Proposal:
    """In an adjective's place. Where that is before the noun and the term cannot stand there, it goes after it."""
    following = Following(sentence, features, features)
    attributes = attributes_before(sentence, phrase[0])
    if not _is_before_noun(sentence, phrase[0], phrase[-1]):
        following.settle([one for one in attributes if one.at == phrase[0] - 1 and not sentence.is_noun(one.at - 1)])
        return Proposal(following.wording, term, 0.0)
    following.settle(attributes)
    noun = sentence.tree.tokens[phrase[-1] + 1]
    if may_precede:
        return Proposal(
            following.wording, term._replace(text=sentence.sounds.before(term.text, noun.text, is_noun=False)), 0.0
        )
    spot = following.wording.spots[noun.index]
    if names := names_after(sentence, noun.index):
        # The noun keeps its name beside it: "la tabla SQL reciente".
        last = following.wording.spots[names[-1]]
        last.text += f" {term.text}"
        spot.text, spot.gap = "", ""
    else:
        spot.text = term.text
    return Proposal(following.wording, term._replace(text=noun.text), _MOVED)


def _is_neutral_adjective(sentence: Sentence, index: int) -> bool:
    """One in a row after a noun that shows no gender, as both of "barre oblique inverse" do."""
    genders = {form.features["Gender"] for form in sentence.adjectives(index)}
    return len(genders) > 1 and bool(sentence.is_noun(index - 1) or sentence.adjectives(index - 1))


def _is_before_noun(sentence: Sentence, first: int, last: int) -> bool:
    before = sentence.before(first)
    is_after_own = sentence.is_noun(before) or sentence.auxiliary_of(first) is not None
    return sentence.is_noun(last + 1) and not is_after_own and not sentence.is_verb(first, "Part")


def _readings(sentence: Sentence, index: int) -> list[Form]:
    return [
        form
        for form in sentence.sounds.attribute_readings(sentence.lower(index), sentence.lower(index + 1))
        if not form.is_guess
    ]
