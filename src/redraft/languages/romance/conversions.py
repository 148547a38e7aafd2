"""A term in the place of another part of speech, where the two languages word a thing differently."""

from collections.abc import Iterator

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Site
from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.terms import InflectingTerm, Spelled
from redraft.languages.agreement.wording import Wording
from redraft.languages.romance.adjectives import agreement_at, placed
from redraft.languages.romance.attributes import attributes_before
from redraft.languages.romance.sentence import Sentence

_CONVERTED = 1.5


def conversions(term: InflectingTerm, sentence: Sentence, site: Site) -> Iterator[Proposal]:
    phrase = [token.index for token in sentence.tree.within(site.span)]
    head, as_given = phrase[0], " ".join(term.words)
    if term.head.pos in ("NOUN", "PROPN") and _is_attribute(sentence, head):
        # "Entrega saliente" becomes "entrega de salida".
        is_apposition = as_given.lower() in sentence.words("appositions") or term.head.pos == "PROPN"
        of = sentence.paradigms.tables["words"]["of"][0]
        text = as_given if is_apposition else sentence.sounds.with_preposition(of, as_given)
        features, _ = agreement_at(sentence, head, sentence.adjectives(head))
        proposal = placed(sentence, phrase, Spelled(text), features, may_precede=False)
        yield proposal._replace(penalty=proposal.penalty + _CONVERTED)
    elif _is_label(sentence, phrase[0], phrase[-1]) and (term.head.pos == "VERB" or site.used_as != PartOfSpeech.VERB):
        yield Proposal(Wording(sentence.tree), Spelled(as_given), _CONVERTED)
    elif term.head.pos == "ADJ" and _is_bare_complement(sentence, head, phrase[-1]):
        # "Valor de defecto" becomes "valor predeterminado".
        features = sentence.cells(head - 2)[0]
        if spelled := term.spelled(sentence.paradigms, features, list(features)):
            wording = Wording(sentence.tree)
            wording.remove(wording.spots[head - 1])
            yield Proposal(wording, spelled, _CONVERTED)


def _is_attribute(sentence: Sentence, index: int) -> bool:
    """An adjective directly beside its noun, with no complement of its own."""
    is_beside_noun = sentence.is_noun(index - 1) or sentence.is_noun(index + 1)
    has_complement = sentence.is_verb(index, "Part") and bool(sentence.preposition(index + 1))
    return (
        is_beside_noun
        and sentence.adjective_chance(index) > 0.5
        and not (has_complement or sentence.is_adverb(index - 1))
    )


def _is_label(sentence: Sentence, first: int, last: int) -> bool:
    """The name of a button or a tab: a text by itself, or a word with a capital inside a sentence."""
    token, following = sentence.tree.tokens[first], sentence.tree.at(last + 1)
    is_alone = not any(one.text.isalnum() for one in sentence.tree if not first <= one.index <= last)
    is_named = (
        token.text[0].isupper() and sentence.lower(first - 1)[:1].isalpha() and not attributes_before(sentence, first)
    )
    goes_on = following is not None and (
        sentence.is_noun(last + 1) or sentence.is_in(last + 1, "of") or sentence.adjective_chance(last + 1) > 0.5
    )
    return is_alone or (is_named and not goes_on)


def _is_bare_complement(sentence: Sentence, first: int, last: int) -> bool:
    is_modified = sentence.adjective_chance(last + 1) > 0.5 or sentence.is_noun(last + 1)
    return (
        sentence.is_in(first - 1, "prepositions")
        and sentence.is_noun(first - 2)
        and sentence.is_noun(first)
        and not is_modified
    )
