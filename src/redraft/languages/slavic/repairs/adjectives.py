"""Putting an adjective in the place of an adjective, a participle or an adverb."""

from collections.abc import Iterator, Sequence

from redraft.core.trees import ABSENT
from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.agreement.terms import Spelled, with_capitals_of
from redraft.languages.agreement.wording import Wording
from redraft.languages.slavic.lexicon.forms import AGREEING, PARTICIPLE, has, is_adjectival, is_attribute
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.terms import NOMINATIVE, Term
from redraft.languages.slavic.reading.links import Links
from redraft.languages.slavic.reading.syntax import LESS_USUAL, UNLIKELY, UNUSUAL
from redraft.languages.slavic.reading.words import Word

_PARSED_FEATURES = ("Case", "Number", "Gender", "Person", "Mood", "VerbForm")
_LEAST_CHANCE = 0.05


def adjective_proposals(term: Term, links: Links) -> Iterator[Proposal]:
    sentence, word = links.sentence, links.sentence.inside[-1]
    for old, doubt in in_context(links, word, [item for item in word.readings if is_adjectival(item[0])]):
        if form := adjective_like(sentence.paradigms, term.head, old):
            is_alike = form.features.get("Variant") == old.features.get("Variant")
            yield Proposal(Wording(sentence.tree), with_head(term, form), doubt + LESS_USUAL * (not is_alike))
    if word.best.pos == "ADV":
        for adverb in sentence.paradigms.dictionary.derived(term.head.lemma, "adverbs", "ADV")[:1]:
            yield Proposal(Wording(sentence.tree), with_head(term, adverb), 0.0)


def adjective_like(paradigms: SlavicParadigms, head: Form, old: Form) -> Form | None:
    """The adjective's form for the old word's place. A predicate that has no short form takes the long one."""
    kind, degree = only(head.features, PARTICIPLE), old.features.get("Degree") or head.features.get("Degree")
    forms = [
        form
        for form in paradigms.paradigm(head)
        if form.fits({**NOMINATIVE, **only(old.features, AGREEING)})
        and only(form.features, PARTICIPLE) == kind
        and form.features.get("Degree") == degree
    ]
    short = [form for form in forms if has(form, "Variant", "Short")]
    long = [form for form in forms if not has(form, "Variant", "Short")]
    return next(iter(short + long if has(old, "Variant", "Short") else long), None)


def with_head(term: Term, form: Form) -> Spelled:
    words = list(term.words)
    words[term.head_index] = with_capitals_of(words[term.head_index], form.text)
    is_new_guess = form.is_guess and form.text != term.head.text
    return Spelled(" ".join(words), (words[term.head_index],) if is_new_guess else ())


def in_context(links: Links, word: Word, readings: Sequence[tuple[Form, float]]) -> list[tuple[Form, float]]:
    """The likely readings of an adjective or a verb, with doubts that count the parser and the noun beside it."""
    if not readings:
        return []
    doubts = [doubt + _parsers_doubt(links, word, form) + _disagreement(links, word, form) for form, doubt in readings]
    # Only the doubt of the part of speech stays on the best.
    least, of_part_of_speech = min(doubts), min(doubt for _, doubt in readings)
    return [
        (form, of_part_of_speech + doubt - least)
        for (form, _), doubt in zip(readings, doubts, strict=True)
        if doubt - least < UNLIKELY
    ]


def _parsers_doubt(links: Links, word: Word, form: Form) -> float:
    token = links.sentence.token(word)
    known = ((name, value) for name, value in only(form.features, _PARSED_FEATURES).items() if name in token.chances)
    return sum(surprise(max(token.chance(name, value, ABSENT), _LEAST_CHANCE)) for name, value in known) / 2


def _disagreement(links: Links, word: Word, form: Form) -> float:
    sentence, reader = links.sentence, links.reader
    noun = sentence.modified(word) or sentence.before(word)
    if not (noun.is_noun and word.agrees_with(noun)):
        return 0.0
    if not is_attribute(form):
        return UNUSUAL * word.is_attribute
    fitting = (
        one for one in reader.readings(noun) if any(map(form.fits, reader.of_attribute(word, noun, one.features)))
    )
    return surprise(sum(one.chance for one in fitting))
