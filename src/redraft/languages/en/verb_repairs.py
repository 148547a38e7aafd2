"""Putting a verb in: its form, and the particle or preposition that goes with it."""

from collections.abc import Iterator

from redraft.core.ports import Repair, Site
from redraft.core.trees import POS, Token, Tree
from redraft.languages.agreement.evidence import surprise
from redraft.languages.en.draft import Draft, in_title_case
from redraft.languages.en.lexicon import Reading, Slot, inflected, readings
from redraft.languages.en.tables import rows, words
from redraft.languages.en.terms import Term

_LONGEST_OBJECT = 7
_OTHER_FRAME = 0.7
# "User guide" may be read as a verb and its object, but seldom is one.
_NOUN_LIKE = 1.5
_BY_ENDING = {"ing": [Slot.GERUND], "ed": [Slot.PAST, Slot.PARTICIPLE], "s": [Slot.THIRD], "": [Slot.BASE]}


def verb_repairs(term: Term, tree: Tree, site: Site) -> Iterator[Repair]:
    inside = tree.within(site.span)
    token = max(inside, key=lambda one: one.chance(POS, "VERB"))
    rest = [other for other in inside if other is not token]
    has_object = any(other.pos in ("PRON", "DET") for other in rest) and rest[-1].pos != "NOUN"
    if inside[0].span.start < site.span.start or inside[-1].span.end > site.span.end or has_object:
        return
    # "Unused" says more than "use" does.
    if token.lower.startswith(("un", "non")) and not readings(token.lower, "verb"):
        return
    old = _reading(tree, token)
    particle = _particle_of(tree, token, old.lemma)
    after = particle if particle and particle.index == token.index + 1 else inside[-1]
    preposition = tree.at(after.index + 1)
    if preposition and [old.lemma, preposition.lower] not in rows("prepositional verbs"):
        preposition = None

    draft = Draft(tree)
    form, is_guess = inflected(term.lemma, old.slot)
    draft.guessed += [form] * is_guess
    own, wanted = _split_off_preposition(term)
    following = tree.lower(after.index + 1)
    # The new verb may need a preposition that the glossary leaves out.
    fitting = [word for lemma, word in rows("prepositional verbs") if lemma == term.lemma and not own]
    takes_object = any(child.relation in ("obj", "nsubj:pass") for child in tree.children(token))
    if takes_object and fitting and wanted is None and term.lemma not in words("also transitive"):
        wanted = fitting[0]
    if preposition and wanted is None:
        wanted = preposition.lower if preposition.lower in fitting else next(iter(fitting), None)
        draft.doubt += _OTHER_FRAME * (wanted != preposition.lower)
    if preposition and wanted:
        draft.rewrite(preposition, wanted)
    elif preposition:
        draft.remove(preposition)
    elif wanted and following != wanted and old.slot is not Slot.PARTICIPLE and following in words("prepositions"):
        draft.rewrite(tree.tokens[after.index + 1], wanted)
        draft.doubt += _OTHER_FRAME
    elif wanted and following != wanted:
        own.append(wanted)

    is_movable = bool(own) and own[-1] != wanted
    pronoun = _pronoun_after(tree, inside[-1]) if is_movable else None
    is_parted = particle is not None and particle.index > inside[-1].index + 1
    if particle and is_parted and is_movable:
        draft.rewrite(particle, " ".join(own))
    elif particle and particle not in inside:
        draft.remove(particle)
    if pronoun and not is_parted:
        draft.insert_after(pronoun, in_title_case(" ".join(own)) if draft.is_title(pronoun.span) else " ".join(own))
    is_placed = is_movable and (is_parted or pronoun is not None)
    # Before a noun it is one word: "the backed-up files".
    is_attribute = token.relation == "amod" and token.head is not None and token.head > token.index
    draft.put_term(site.span, ("-" if is_attribute else " ").join([form, *([] if is_placed else own)]))
    is_noun_like = len(term.words) == 2 and bool(readings(term.words[1], "noun")) and not _is_particle(term.words[1])
    yield draft.repair(_doubt_of_verb(tree, token, old) + _NOUN_LIKE * is_noun_like)


def _is_particle(word: str) -> bool:
    return word in words("particles", "particles or prepositions")


def _split_off_preposition(term: Term) -> tuple[list[str], str | None]:
    """The words after the verb, and the preposition that ends them: "log | in | to"."""
    own = list(term.words[1:])
    is_phrasal = len(own) == 1 and _is_particle(own[0]) and [term.lemma, own[0]] not in rows("prepositional verbs")
    if own and own[-1] in words("prepositions") and not is_phrasal:
        return own[:-1], own[-1]
    return own, None


def _doubt_of_verb(tree: Tree, token: Token, old: Reading) -> float:
    chance = token.chance(POS, "VERB", *["ADJ"] * (old.slot in (Slot.PARTICIPLE, Slot.GERUND)))
    is_only_verb = readings(token.lower, "verb") and not (readings(token.lower, "noun") or readings(token.lower, "adj"))
    is_command = not token.index and tree.lower(1) in words("determiners", "object pronouns") | {"a", "an"}
    return surprise(max(chance, 0.9 if is_only_verb or is_command else 0.0))


def _reading(tree: Tree, token: Token) -> Reading:
    word = token.lower
    slots = next(slots for ending, slots in _BY_ENDING.items() if word.endswith(ending))
    found = readings(word, "verb") or [Reading(word, slot) for slot in slots]
    earlier = (other for other in reversed(tree.tokens[: token.index]) if not _is_adverb(other))
    before = next((other.lower for other in earlier), "")
    is_finite, is_past = token.chance("VerbForm", "Fin"), token.chance("Tense", "Past")
    chances = {
        Slot.BASE: (1 - is_past) * (1 - token.chance("VerbForm", "Part"))
        + (before in words("before infinitive") | {""}),
        Slot.PAST: is_finite * is_past,
        Slot.PARTICIPLE: token.chance("VerbForm", "Part", "_") + (before in words("before participle")),
    }
    # With a subject in the third person, the present would end in -s.
    subjects = [child for child in tree.children(token) if child.relation == "nsubj"]
    if subjects and subjects[0].feature("Number") == "Sing" and subjects[0].lower not in ("i", "you"):
        chances[Slot.PAST] += is_finite * (not any(child.relation == "aux" for child in tree.children(token)))
    # Messages leave out their "is": "data not saved", "file saved".
    is_message = bool(subjects) and subjects[0].pos == "NOUN" and not tree.text.rstrip().endswith(".")
    if tree.lower(token.index - 1) == "not" or (
        is_message and not any(one.relation == "obj" for one in tree.children(token))
    ):
        chances[Slot.PAST] = 0.0
    return max(found, key=lambda reading: chances.get(reading.slot, 1.0))


def _is_adverb(token: Token) -> bool:
    return token.lower in words("adverbs") or token.lower.endswith("ly")


def _particle_of(tree: Tree, verb: Token, lemma: str) -> Token | None:
    for token in tree.tokens[verb.index + 1 : verb.index + _LONGEST_OBJECT + 2]:
        word, following = token.lower, tree.lower(token.index + 1)
        if word in tuple(".,;:!?") or (token.pos in ("VERB", "AUX", "SCONJ", "CCONJ") and token.relation != "amod"):
            return None
        is_tagged = token.relation == "compound:prt" and token.head == verb.index
        is_next = token.index == verb.index + 1
        is_stranded = not following.isalnum() or following in words("prepositions", "adverbs") | {"and", "again"}
        if word in words("particles") and (word, following) not in (("out", "of"), ("up", "to")):
            if is_tagged or is_next or (is_stranded and token.head == verb.index):
                return token
        elif _is_particle(word) and (
            is_tagged or ([lemma, word] in rows("phrasal verbs") and (is_next or is_stranded))
        ):
            return token
    return None


def _pronoun_after(tree: Tree, verb: Token) -> Token | None:
    """An object that a particle cannot come before."""
    token = tree.at(verb.index + 1)
    if not token or token.lower not in words("object pronouns"):
        return None
    return token if token.lower in ("it", "them", "him", "me", "us") or token.relation == "obj" else None
