"""Putting a noun in: as a whole word, or as a part of a compound."""

from collections.abc import Iterator

from redraft.core.ports import Repair, Site
from redraft.core.spans import Span
from redraft.core.trees import POS, Token, Tree
from redraft.core.words import fold
from redraft.languages.agreement.brackets import bracket_after, bracketed
from redraft.languages.agreement.evidence import surprise
from redraft.languages.nl import adjectives, nouns, pronouns, verbs
from redraft.languages.nl.clauses import agree_with_subject, is_command
from redraft.languages.nl.draft import Draft
from redraft.languages.nl.finding import opener_of
from redraft.languages.nl.noun_phrases import Agreement, NounPhrase, determiner_forms, phrase_of
from redraft.languages.nl.spelling import compounded, is_acronym, uncapitalise
from redraft.languages.nl.tables import words
from redraft.languages.nl.terms import NounTerm

_GUESSED_GENDER = 0.7
_OTHER_NUMBER = 0.5
# The term would change the meaning of the compound that shares its head: "zon- en feestdagen".
_SHARED_HEAD = 2.5
_AWKWARD = 1.5


def noun_repairs(term: NounTerm, tree: Tree, site: Site) -> Iterator[Repair]:
    span = _with_repeated_words(term, tree, site.span)
    inside, text = tree.within(span), tree.text
    left, right = text[inside[0].span.start : span.start], text[span.end : inside[-1].span.end]
    if right in ("'s", "’s"):
        span, right = Span(span.start, span.end + 2), ""
    if right or (text[span.end : span.end + 1] == "-" and text[span.end + 1 : span.end + 2] != ">"):
        yield from _as_first_part(term, tree, span, left, right)
    elif _opens_spaced_compound(tree, inside[-1]):
        draft = Draft(tree)
        _put_after(draft, span, left, term.text)
        yield draft.repair(_AWKWARD + surprise(inside[-1].chance(POS, "NOUN", "PROPN", "X")))
    elif not (left and (term.before or " " in term.head)):
        yield from _as_head(term, tree, site._replace(span=span), left)


def _opens_spaced_compound(tree: Tree, token: Token) -> bool:
    """In a draft's "het configuratie bestand" the article belongs to the second noun."""
    before, following = tree.at(token.index - 1), tree.at(token.index + 1)
    if not (before and following and following.text.islower() and _is_bare_noun(following)):
        return False
    return before.agreement_chances[following.index] > 0.7


def _with_repeated_words(term: NounTerm, tree: Tree, span: Span) -> Span:
    """The span, with what the draft has of the term beside it: the "fout" of "foutbericht" for "foutmelding"."""
    inside = tree.within(span)
    left, right = fold(tree.text[inside[0].span.start : span.start]), fold(tree.text[span.end : inside[-1].span.end])
    start, end, head = *span, fold(term.head)
    parts = [0, *nouns.cuts(head), len(head)]
    for cut in parts[1:-1]:
        if left.rstrip("-").endswith(head[:cut]):
            start = inside[0].span.start + len(left.rstrip("-")) - cut
        if right and any(noun.lemma == head[cut:] for noun, _ in nouns.readings(right)):
            end = inside[-1].span.end
    if term.before and not left:
        own, before = adjectives.reading(fold(term.before[-1])), tree.at(inside[0].index - 1)
        if own and before and before.lower in (own.bare, own.inflected):
            start = before.span.start
    return Span(start, end)


def _as_first_part(term: NounTerm, tree: Tree, span: Span, left: str, right: str) -> Iterator[Repair]:
    if term.after:
        return
    draft, (opener, is_confirmed) = Draft(tree), opener_of(term)
    # A hyphen that the old word needed goes with it.
    rest, old = right.removeprefix("-"), span.of(tree.text)
    if rest != right and not (is_acronym(old) or compounded(fold(old), rest) != fold(old) + rest):
        rest = right
    # Words for persons take the same linking s: "werknemers|portaal", "medewerkers|portaal".
    if not term.noun.opener and old.endswith(("ers", "aars", "eurs")) and opener.endswith(("er", "aar", "eur")):
        opener += "s"
    if is_confirmed and opener.endswith("s") != old.endswith("s") and rest.startswith("s"):
        draft.doubt += _OTHER_NUMBER
    whole = compounded(opener, rest) if opener.islower() or not rest else f"{opener}-{rest.removeprefix('-')}"
    _put_after(draft, Span(span.start, span.end + len(right) - len(rest)), left, whole.removesuffix(rest))
    draft.guessed += [whole] * (not is_confirmed and bool(rest) and rest[0] != "-" and term.noun.is_guess)
    token = tree.within(span)[-1]
    is_noun = bool(nouns.readings(token.lower)) or not right
    yield draft.repair(
        _AWKWARD * bool(term.before) + (0.0 if is_noun else surprise(token.chance(POS, "NOUN", "PROPN", "X")))
    )


def _put_after(draft: Draft, span: Span, left: str, text: str) -> None:
    """Put the text in the span, which follows `left` in one word."""
    if not left:
        draft.put(span, text)
        return
    bare, old = left.removesuffix("-"), span.of(draft.tree.text)
    was_needed = bare.isalpha() and compounded(bare, old) == left + old and not is_acronym(bare)
    kept = bare if was_needed else left
    draft.replace(Span(span.start - len(left) + len(kept), span.end), compounded(kept, text)[len(kept) :])


def _as_head(term: NounTerm, tree: Tree, site: Site, left: str) -> Iterator[Repair]:
    inside = tree.within(site.span)
    stop = next((at for at, token in enumerate(inside) if at and token.lower in words("prepositions")), len(inside))
    phrase = phrase_of(tree, site.span, inside[stop - 1])
    draft, old = Draft(tree), phrase.agreement
    is_plural = _is_plural(term, phrase, site)
    new = Agreement.PLURAL if is_plural else _gender(term, old)
    if (is_plural and term.is_mass) or not _agree(draft, phrase, new):
        return
    spelled = term.spelled(is_plural, phrase.takes_e(new))
    text, span = spelled.text, site.span
    if bracket := bracket_after(tree.text, span):
        plural = term.spelled(is_plural=True, takes_e=True).text
        text, span = bracketed(text, plural) if term.has_plural else text, Span(span.start, bracket.end)
    _put_after(draft, span, left, text)
    draft.guessed += spelled.guessed
    shows_gender = not is_plural and bool(phrase.determiner or phrase.attributes)
    if shows_gender and not (term.noun.genders or term.is_name or is_acronym(term.head)):
        draft.doubt += _GUESSED_GENDER
    if is_plural != (old is Agreement.PLURAL):
        draft.doubt += _OTHER_NUMBER
        agree_with_subject(draft, phrase.head, is_plural)
    if tree.lower(inside[0].index - 2) == "-" and tree.lower(inside[0].index - 1) in ("en", "of"):
        draft.doubt += _SHARED_HEAD * (1 if left else 2)
    pronouns.agree_relative(draft, phrase, inside[-1], new)
    choices = pronouns.personal_choices(phrase, inside[-1], term.noun.lemma, new)
    yield draft.repair(_doubt_of_noun(phrase), choices)


def _doubt_of_noun(phrase: NounPhrase) -> float:
    head = phrase.head
    chance = head.chance(POS, "NOUN", "PROPN", "X", "SYM")
    is_verb = bool(verbs.readings(head.lower))
    is_bare_verb = head.pos == "VERB" and not (phrase.determiner or phrase.attributes)
    if is_verb and (is_command(phrase.tree, head) or (is_bare_verb and verbs.listed(head.lower))):
        return surprise(0.0)
    if nouns.readings(head.lower):
        is_sure = phrase.determiner or not (is_verb or adjectives.reading(head.lower))
        return surprise(max(chance, 0.9 if is_sure and head.pos != "ADJ" else 0.0))
    # An infinitive is a noun after "het": "het opslaan van bestanden".
    if is_verb:
        is_noun = phrase.determiner and phrase.tree.lower(head.index + 1) == "van" and head.lower.endswith("n")
        return _OTHER_NUMBER if is_noun else surprise(chance if phrase.determiner else 0.0) + _AWKWARD
    return surprise(chance)


def _is_plural(term: NounTerm, phrase: NounPhrase, site: Site) -> bool:
    """The draft's number, unless the term lacks it, or only the old word had to have it."""
    old_word, was_plural = phrase.head.lower, phrase.agreement is Agreement.PLURAL
    if term.is_plural:
        return True
    if not was_plural:
        return bool(site.plural and term.has_plural and nouns.is_mass(old_word))
    word = phrase.determiner.lower if phrase.determiner else ""
    row = determiner_forms(word, Agreement.PLURAL)
    if phrase.is_counted or (row and row[0] == "?"):
        return True
    if old_word.endswith(tuple(words("plural nouns"))) and not site.plural:
        return False
    return term.has_plural or bool(site.plural and (term.is_name or not term.is_mass))


def _gender(term: NounTerm, old: Agreement) -> Agreement:
    """The draft's gender stays if the term may have it. Most nouns are de-words."""
    genders = term.noun.genders or ("cn" if term.is_name or is_acronym(term.head) else "c")
    return Agreement.NEUTER if genders == "n" or (genders == "cn" and old is Agreement.NEUTER) else Agreement.COMMON


def _agree(draft: Draft, phrase: NounPhrase, new: Agreement) -> bool:
    """Make the determiner and the attributes follow. False if they cannot."""
    old, determiner = phrase.agreement, phrase.determiner
    if old is new:
        return True
    if determiner and (row := determiner_forms(determiner.lower, old)):
        form = "alle" if determiner.lower == "alle" else row[new]
        if form == "?":
            return False
        if form == "-":
            draft.remove(determiner)
        else:
            draft.rewrite(determiner, form)
        _repeat_for_next_noun(draft, phrase, form)
    elif not determiner:
        _take_from_previous_noun(draft, phrase, new)
    takes_e = phrase.takes_e(new)
    for token, adjective, chance in phrase.attributes:
        form = adjective.inflected if takes_e else adjective.bare
        if form != token.lower and (takes_e or adjective.degree is not adjectives.Degree.SUPERLATIVE):
            draft.doubt += surprise(max(chance, 1 - chance))
            if chance > 0.5:
                draft.rewrite(token, form)
    return True


def _is_bare_noun(token: Token | None) -> bool:
    return token is not None and token.pos == "NOUN" and bool(nouns.readings(token.lower))


def _repeat_for_next_noun(draft: Draft, phrase: NounPhrase, form: str) -> None:
    """Two nouns can no longer share a determiner: "de naam en plaats" becomes "het adres en de plaats"."""
    tree, determiner = phrase.tree, phrase.determiner
    other = tree.at(phrase.head.index + 2)
    if not (determiner and other and form not in (determiner.lower, "-") and _is_bare_noun(other)):
        return
    if tree.lower(phrase.head.index + 1) in ("en", "of") and not phrase.attributes and other.head == phrase.head.index:
        row = determiner_forms(determiner.lower, phrase.agreement) or []
        if (own := row[phrase_of(tree, other.span).agreement]) != form and own.isalpha():
            draft.insert_before(other, own)


def _take_from_previous_noun(draft: Draft, phrase: NounPhrase, new: Agreement) -> None:
    """As "de naam en plaats" becomes "de naam en het adres"."""
    tree, first = phrase.tree, phrase.first
    other = tree.at(first.index - 2)
    if not (other and _is_bare_noun(other) and tree.lower(first.index - 1) in ("en", "of")):
        return
    previous = phrase_of(tree, other.span)
    row = determiner_forms(previous.determiner.lower, previous.agreement) if previous.determiner else None
    is_shared = row and row[phrase.agreement] == row[previous.agreement] and phrase.head.head == other.index
    if row and is_shared and not phrase.attributes and row[new] != row[previous.agreement] and row[new].isalpha():
        draft.insert_before(first, uncapitalise(row[new]))
