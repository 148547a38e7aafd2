"""Putting an adjective in the place of an adjective, a participle, an adverb or a genitive."""

from collections.abc import Iterator

from redraft.core.trees import ABSENT
from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.agreement.terms import Spelled, with_capitals_of
from redraft.languages.agreement.wording import Wording
from redraft.languages.slavic.lexicon.forms import AGREEING, is_adjectival, is_attribute, kind_of
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.links import Links
from redraft.languages.slavic.reading.sentence import Word

# Penalties, in nats.
_OTHER_CONSTRUCTION = 0.7
_DISAGREEMENT = 4.0
_FAR_BEHIND = 3.5


def with_head(term: Term, form: Form) -> Spelled:
    words = list(term.words)
    words[term.head_index] = with_capitals_of(words[term.head_index], form.text)
    is_new = form.is_guess and form.text != term.head.text
    return Spelled(" ".join(words), (words[term.head_index],) * is_new)


def in_context(links: Links, word: Word, forms: list[tuple[Form, float]]) -> list[tuple[Form, float]]:
    """The likely readings of an adjective or a verb, with doubts that count the parser and the noun beside it."""
    sentence, token = links.sentence, links.sentence.token(word)
    noun = sentence.modified(word) or sentence[word.index - 1]
    weighed = []
    for form, doubt in forms:
        for name in ("Case", "Number", "Gender", "Person", "Mood", "VerbForm"):
            if form.features.get(name) in token.chances.get(name, ()):
                doubt += surprise(max(token.chance(name, form.features[name], ABSENT), 0.05)) / 2
        if is_attribute(form) and noun.is_noun and sentence.agree(word, noun):
            readings = links.reader.readings(noun)
            fitting = (
                one for one in readings if any(map(form.fits, links.reader.of_attribute(word, noun, one.features)))
            )
            doubt += min(surprise(sum(one.chance for one in fitting)), _DISAGREEMENT)
        weighed.append((form, doubt))
    least = min((doubt for _, doubt in weighed), default=0.0)
    # What doubt there is of the part of speech stays.
    least -= min((doubt for _, doubt in forms), default=0.0)
    return [(form, doubt - least) for form, doubt in weighed if doubt < least + _FAR_BEHIND]


def adjective_proposals(term: Term, links: Links) -> Iterator[Proposal]:
    sentence, word = links.sentence, links.sentence.inside[-1]
    if any(other.is_noun or other.is_verb for other in sentence.inside[:-1]):
        return
    is_label = sentence.is_label(word) and not sentence.modified(word)
    if is_label and (term.head.text != term.head.lemma or word.best.pos == "X") and not word.is_predicate:
        yield Proposal(Wording(sentence.tree), Spelled(" ".join(term.words)), 0.0)
        return
    for old, doubt in in_context(links, word, [item for item in word.readings if is_adjectival(item[0])]):
        if form := _like(links, term.head, old):
            is_alike = form.features.get("Variant") == old.features.get("Variant")
            yield Proposal(Wording(sentence.tree), with_head(term, form), doubt + _OTHER_CONSTRUCTION * (not is_alike))
    if word.best.pos == "ADV":
        for adverb in sentence.paradigms.dictionary.derived(term.head.lemma, "adverbs", "ADV")[:1]:
            yield Proposal(Wording(sentence.tree), with_head(term, adverb), 0.0)
    elif word.is_noun and len(sentence.inside) == 1:
        yield from _for_noun(term, links, word)


def _like(links: Links, head: Form, old: Form) -> Form | None:
    """The term's form for the old word's place. A predicate that has no short form takes the long one."""
    lexical = only(head.features, ("VerbForm", "Voice", "Tense", "Polarity"))
    degree = old.features.get("Degree") or head.features.get("Degree")
    forms = [
        form
        for form in links.sentence.paradigms.paradigm(head)
        if only(kind_of(form), ("VerbForm", "Voice", "Tense", "Polarity")) == lexical
        and form.features.get("Degree") == degree
        and form.fits({"Case": "Nom", **only(old.features, AGREEING)})
    ]
    is_short = old.features.get("Variant") == "Short"
    alike = [form for form in forms if (form.features.get("Variant") == "Short") == is_short]
    return next(iter(alike or forms * is_short), None)


def _for_noun(term: Term, links: Links, word: Word) -> Iterator[Proposal]:
    """A genitive or a foreign word beside a noun gives way to an adjective: "столбец вывода", "выходной столбец"."""
    sentence, wording = links.sentence, Wording(links.sentence.tree)
    before, after = sentence[word.index - 1], sentence[word.index + 1]
    precedes = word.best.pos == "X" and after.is_noun and after.best.pos != "X"
    noun = after if precedes else before
    if (
        not (noun.is_noun and (precedes or links.reader.chance(word, "Gen") > 0.5))
        or sentence.token(word).span != sentence.site
    ):
        return
    reading = links.reader.readings(noun)[0]
    features = links.reader.syntax.counting.of_attribute(reading.features, True)[0]
    if not (form := _like(links, term.head, Form("", "", "ADJ", features))):
        return
    spelled = with_head(term, form)
    if not precedes and links.reader.syntax.postposing < 0.5:
        spot = wording.spot_of(sentence.token(noun))
        moved = sentence.token(noun).text
        spot.rewrite(spelled.text)
        spelled = Spelled(moved if moved.isupper() else moved[0].lower() + moved[1:], spelled.guessed)
    yield Proposal(wording, spelled, _OTHER_CONSTRUCTION + surprise(reading.chance))
