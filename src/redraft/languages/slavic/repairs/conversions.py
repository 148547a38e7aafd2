"""A term in the place of another part of speech. Russian and Polish say many things with either."""

from collections.abc import Iterator

from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.paradigms import Form
from redraft.languages.agreement.terms import Spelled
from redraft.languages.agreement.wording import Wording
from redraft.languages.slavic.lexicon.forms import is_infinitive
from redraft.languages.slavic.lexicon.frames import Frame
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.counting import in_genitive
from redraft.languages.slavic.reading.links import Links
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.syntax import LESS_USUAL, UNUSUAL
from redraft.languages.slavic.reading.words import QUOTES, SENTENCE_ENDS
from redraft.languages.slavic.repairs.adjectives import adjective_like, with_head
from redraft.languages.slavic.repairs.declining import Decliner
from redraft.languages.slavic.repairs.following import Rewriting
from redraft.languages.slavic.repairs.objects import reframe


def as_entered(term: Term, sentence: Sentence, penalty: float = 0.0) -> Proposal:
    return Proposal(Wording(sentence.tree), Spelled(" ".join(term.words)), penalty)


def stands_alone(sentence: Sentence) -> bool:
    """Whether the site is a label, or all of its sentence."""
    first, last = sentence.inside[0], sentence.inside[-1]
    is_all = {sentence.before(first).text, sentence.after(last).text} <= SENTENCE_ENDS | QUOTES | {"(", ")"}
    return is_all or sentence.is_label(first)


def noun_for_adjective(term: Term, links: Links, plural: bool | None) -> Iterator[Proposal]:
    """It becomes a genitive after the adjective's noun: "выходной столбец", "столбец вывода"."""
    sentence = links.sentence
    if stands_alone(sentence) and not sentence.modified(sentence.inside[-1]):
        yield as_entered(term, sentence, LESS_USUAL)
        return
    features = in_genitive(term.inherent, "Plur" if term.is_plural else "Sing")
    if genitive := Decliner(sentence.paradigms, links.syntax.counting).spelled(term, features):
        # A plural in the source is no attribute, so the site should have had the noun in it.
        doubt = UNUSUAL if plural and not term.is_plural else 0.0
        yield from (one._replace(penalty=one.penalty + doubt) for one in after_its_noun(links, genitive))


def noun_for_verb(term: Term, links: Links) -> Iterator[Proposal]:
    """Only in a label, or at the start of a heading: "Изменить очередь", "Изменение очереди"."""
    sentence, verb = links.sentence, links.sentence.inside[0]
    is_heading = is_infinitive(verb.best) and sentence.before(verb).text in SENTENCE_ENDS
    if is_heading and sentence.predicates(sentence.words) == [verb] and _is_verbal_noun(term.head, sentence):
        rewriting = Rewriting(links)
        doubt = reframe(rewriting, links.syntax.frames.of(verb.best.lemma), [Frame("Gen")])
        yield Proposal(rewriting.wording, Spelled(" ".join(term.words)), LESS_USUAL + doubt)
    elif stands_alone(sentence):
        yield as_entered(term, sentence, LESS_USUAL)


def _is_verbal_noun(noun: Form, sentence: Sentence) -> bool:
    return sentence.tables.ends(noun.lemma, "verbal_noun_endings")


def adjective_for_noun(term: Term, links: Links) -> Iterator[Proposal]:
    """For a genitive or a foreign word beside a noun: "столбец вывода", "выходной столбец"."""
    sentence, word = links.sentence, links.sentence.inside[0]
    after = sentence.after(word)
    precedes = word.is_foreign and after.is_noun and not after.is_foreign
    noun = after if precedes else sentence.before(word)
    is_whole_word = sentence.token(word).span == sentence.site
    if not (noun.is_noun and is_whole_word and (precedes or links.reader.chance(word, "Gen") > 0.5)):
        return
    # What depends on the genitive would be left without it.
    if not precedes and after.is_noun and not after.is_foreign:
        return
    for reading in links.reader.readings(noun)[:1]:
        features = links.syntax.counting.of_attribute(reading.features, after_numeral=True)[0]
        if form := adjective_like(sentence.paradigms, term.head, Form("", "", "ADJ", features)):
            rewriting, spelled = Rewriting(links), with_head(term, form)
            if not (precedes or links.syntax.postposes):
                moved = sentence.token(noun).text
                rewriting.spot(noun).rewrite(spelled.text)
                spelled = spelled._replace(text=moved if moved.isupper() else moved[0].lower() + moved[1:])
            yield Proposal(rewriting.wording, spelled, LESS_USUAL + surprise(reading.chance))


def after_its_noun(links: Links, term: Spelled) -> Iterator[Proposal]:
    """Put words that do not agree in the place of an adjective. They must follow its noun."""
    sentence, rewriting = links.sentence, Rewriting(links)
    first, last = sentence.inside[0], sentence.inside[-1]
    noun, before = sentence.modified(last), sentence.before(first)
    if not noun or noun.is_foreign or not last.agrees_with(noun):
        if before.is_noun and first.agrees_with(before):
            yield Proposal(rewriting.wording, term, LESS_USUAL)
        return
    passed = sentence.words[last.index + 1 : noun.index + 1]
    if any(
        word.is_coordinator or not word.text[0].isalpha()
        for word in sentence.modifiers(noun)
        if word.text not in QUOTES
    ):
        return
    # The words after the site each move up one place, and the term takes the last.
    spots = [rewriting.spot(word) for word in passed]
    texts = [*(spot.text for spot in spots), term.text]
    for spot, text in zip(spots, texts[1:], strict=True):
        spot.text, spot.is_edited = text, True
    # The term would come between the noun and its own genitive.
    is_crowded = sentence.after(noun).is_noun and not sentence.is_name_of_another(sentence.after(noun))
    yield Proposal(rewriting.wording, term._replace(text=texts[0]), UNUSUAL if is_crowded else LESS_USUAL)
