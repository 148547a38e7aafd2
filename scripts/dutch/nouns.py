"""Each noun's gender, its plurals, and the form in which it opens a compound."""

from collections import Counter, defaultdict

from dutch.sources import OWN, WORD, Sources

from redraft.languages.nl.conjugation import Verb
from redraft.languages.nl.spelling import plurals_by_rule, with_e
from redraft.languages.nl.tables import gender_by_ending, words

DETERMINERS = dict.fromkeys("de deze elke iedere onze dezelfde".split(), "c")
DETERMINERS |= dict.fromkeys("het dit elk ieder hetzelfde".split(), "n")
PLURALS = {noun: plurals for noun, *plurals in (row.split(",") for row in OWN["plural"])}
OPENERS = dict(row.split(",") for row in OWN["opener"])
OWN_GENDERS = {word: gender for gender in ("c", "n", "cn") for word in OWN.get(gender, ())}
NO_NOUNS = words("function words") | frozenset(OWN.get("no noun", ()))


def nouns_of(sources: Sources, verbs: list[Verb]) -> dict[str, tuple[str, list[str], str | None]]:
    tagged = {word for word, _ in sources.tagged_genders if word in sources.words and WORD.fullmatch(word)}
    flagged = sources.flagged(*"Za Zb Zc Zd Ze Zf Zg Zh Zi Zj Zu Ya Yb Yc Yd Ye Yf".split())
    infinitives = {verb.lemma for verb in verbs}
    nouns = (sources.headwords["n"] | tagged | flagged - sources.adjectives) - infinitives - NO_NOUNS
    nouns |= {word for word in sources.headwords["n"] & infinitives if word + "s" in sources.words}
    nouns = {noun for noun in nouns if len(noun) > 1} | set(OWN_GENDERS) | set(PLURALS)
    plurals = {noun: plurals_of(noun, sources, infinitives) for noun in nouns}
    all_plurals = {plural for forms in plurals.values() for plural in forms}
    nouns -= all_plurals - set(OWN_GENDERS) - set(PLURALS) - {noun for noun in nouns if plurals[noun]}

    openers = {form: noun for noun in sorted(nouns) for form in (noun + "s", *plurals[noun])}
    openers |= {noun: noun for noun in nouns} | {form: noun for noun, form in OPENERS.items()}
    others = {verb.particle + verb.stem for verb in verbs} | sources.adjectives | words("particles")
    heads, links = {}, defaultdict(Counter)
    for noun in sorted(nouns):
        for cut in range(3, len(noun) - 2):
            left, head = noun[:cut].removesuffix("-"), noun[cut:]
            is_long = len(head) > 3 or (len(left) > 3 and sources.counts[head] > 5)
            if head in nouns and is_long and head not in words("suffixes") and (left in openers or left in others):
                heads.setdefault(noun, head)
                if left in openers and len(head) > 3 and not head.startswith("s"):
                    links[openers[left]][left] += 1

    votes, table = gender_votes(sources, nouns), {}
    for noun in sorted(nouns, key=len):
        head_gender, head_plurals, _ = table.get(heads.get(noun), ("", [], None))
        gender = OWN_GENDERS.get(noun) or decided(votes[noun], head_gender or gender_by_ending(noun))
        if noun.endswith(("ing", "heid", "teit")) and noun not in OWN_GENDERS and not noun.endswith("ding"):
            gender = "c"
        gender = gender or ("c" if noun in sources.headwords["n"] else "")
        if noun in heads and noun not in PLURALS:
            as_head = [noun.removesuffix(heads[noun]) + plural for plural in head_plurals]
            if not plurals[noun] or any(plural in sources.words for plural in as_head):
                plurals[noun] = as_head
        link = OPENERS.get(noun) or (links[noun].most_common(1)[0][0] if links[noun] else None)
        table[noun] = gender, plurals[noun], link
    # A rare compound is found by its head.
    common = sources.headwords["n"] | tagged | set(OWN_GENDERS)
    return {noun: row for noun, row in table.items() if noun in common or noun not in heads or sources.counts[noun] > 1}


def plurals_of(noun: str, sources: Sources, infinitives: set[str]) -> list[str]:
    if noun in PLURALS:
        return PLURALS[noun]
    by_rule = plurals_by_rule(noun)
    forms = sources.flagged_plurals(noun) or [form for form in by_rule if form in sources.words][:1]
    forms += [form + "n" for form in with_e(noun) if noun.endswith(("ee", "ie")) and form + "n" in sources.words]

    def rank(form: str) -> tuple[int, int]:
        uses = sources.counts[form] // (20 if form in infinitives and by_rule[0] != form else 1)
        return -uses, by_rule.index(form) if form in by_rule else 1

    return sorted(dict.fromkeys(forms), key=rank)


def gender_votes(sources: Sources, nouns: set[str]) -> dict[str, Counter[str]]:
    votes = defaultdict(Counter)
    for (word, gender), count in sources.tagged_genders.items():
        votes[word][gender] += 2 * count
    inflected = {form for adjective in sources.adjectives for form in with_e(adjective)}
    for sentence in sources.sentences:
        for at, (word, following) in enumerate(zip(sentence, [*sentence[1:], ""], strict=True)):
            if not at or word not in nouns or word in inflected or (following in nouns and word in sources.adjectives):
                continue
            has_adjective = at > 1 and sentence[at - 1] in inflected
            before = sentence[at - 1 - has_adjective]
            if before in DETERMINERS:
                votes[word][DETERMINERS[before]] += 1
            elif before == "een" and (has_adjective or following == "die"):
                votes[word]["c"] += 1
            elif following == "dat" and (before == "een" or at == 1):
                votes[word]["n"] += 1
    return votes


def decided(votes: Counter[str], expected: str) -> str:
    """What its head or its ending makes one expect counts as two votes."""
    common, neuter = (votes[gender] + 2 * (gender in expected) for gender in "cn")
    if expected == "cn" and votes.total() < 4:
        return expected
    if min(common, neuter) > 2 and min(common, neuter) > 0.3 * (common + neuter):
        return "cn"
    return "c" if common > neuter else "n" if neuter > common else expected
