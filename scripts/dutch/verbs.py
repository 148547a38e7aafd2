"""Conjugating each infinitive in the way that the word list confirms."""

from dutch.sources import OWN, WORD, Sources

from redraft.languages.nl.conjugation import Verb, weak_conjugations
from redraft.languages.nl.tables import words

INSEPARABLE = "be ge ver ont her er mis vol voor over onder door om aan weer achter veront".split()
# Before a verb that has a prefix of its own, and so no "ge" to show it, these are separable.
SEPARABLE = "aan af bij in mee na op terug toe uit voor voort door weg".split()
PARTICLES = words("particles") | set("dicht open vast los vrij klaar goed leeg schoon thuis verder".split())


def strong_verb(row: str) -> Verb:
    infinitive, *forms = row.split(",")
    return Verb(infinitive, *forms) if len(forms) == 5 else Verb(*weak_conjugations(infinitive)[0][:3], *forms)


STRONG = {verb.infinitive: verb for verb in map(strong_verb, OWN["strong"])}
STRONG["bevelen"] = STRONG["bevelen"]._replace(stem="beveel", third="beveelt")


def lacks_ge(verb: Verb) -> bool:
    return verb.participle.startswith(verb.stem)


def is_possible(verb: Verb) -> bool:
    return not lacks_ge(verb) or verb.infinitive.startswith(tuple(INSEPARABLE))


def doubt(verb: Verb) -> tuple[bool, bool]:
    """Other words may confirm these wrongly: "spelde" is not of "spelen", and "afbeeld" is no participle."""
    return verb.stem == verb.infinitive[:-2], lacks_ge(verb)


def conjugated(base: str, particle: str, known: set[str]) -> Verb | None:
    candidates = [STRONG[base]] if base in STRONG else []
    if candidates and not particle:
        return candidates[0]
    for prefix in INSEPARABLE:
        if base.startswith(prefix) and (strong := STRONG.get(base.removeprefix(prefix))):
            forms = (*strong[:5], strong.participle.removeprefix("ge"))
            candidates.append(Verb(*(prefix + form for form in forms)))
    for verb in candidates or ():
        if particle + verb.participle in known and (particle or verb.past in known):
            return verb._replace(particle=particle)
    for verb in sorted(filter(is_possible, weak_conjugations(base)), key=doubt):
        if particle + verb.participle in known and not known.isdisjoint([verb.past, particle + verb.past]):
            return verb._replace(particle=particle)
    return None


def verbs_of(sources: Sources) -> list[Verb]:
    infinitives = {word for word in sources.flagged("Vi") | sources.headwords["v"] if word.endswith("n")} | set(STRONG)
    # The spelling dictionary flags only some. A present participle or a particle shows others.
    infinitives |= {word for word in sources.words if word.endswith("en") and word + "de" in sources.words}
    infinitives -= {verb.participle for verb in STRONG.values()} - set(STRONG) - {"gedragen"}
    infinitives |= {
        prefix + word for prefix in {*PARTICLES, *INSEPARABLE} - {"ge"} for word in infinitives
    } & sources.words
    verbs = []
    for infinitive in sorted(word for word in infinitives if len(word) > 3 and WORD.fullmatch(word)):
        whole = conjugated(infinitive, "", sources.words)
        apart = None if infinitive in STRONG else separated(infinitive, sources)
        if whole and apart:
            # "Voorkomen" is both. The texts say which is usual.
            uses = sources.pairs["te", infinitive] + sources.counts[whole.participle] * (whole.participle != infinitive)
            uses_apart = sources.counts[apart.particle + apart.participle]
            is_prefix = apart.particle in INSEPARABLE and apart.participle.startswith("ge")
            verbs.append(whole if uses > uses_apart and (is_prefix or whole.participle.startswith("ge")) else apart)
        elif verb := whole or apart:
            verbs.append(verb)
    # One verb has one conjugation, whatever its particle.
    first = {
        verb.infinitive: verb[:6] for verb in sorted(verbs, key=lambda verb: (not lacks_ge(verb), not verb.particle))
    }
    return [verb for verb in verbs if verb[:6] == first[verb.infinitive]]


def separated(infinitive: str, sources: Sources) -> Verb | None:
    for cut in range(2, len(infinitive) - 3):
        particle, base = infinitive[:cut], infinitive[cut:]
        if particle in sources.words and particle not in ("ge", "be", "ver", "her", "er"):
            verb = conjugated(base, particle, sources.words)
            if (
                verb
                and verb.participle.startswith("ge")
                and verb.participle.startswith("gege") == base.startswith("ge")
            ):
                return verb
            if verb and particle in SEPARABLE and base[:2] in ("be", "ge", "ve", "on", "he") and base in sources.words:
                return verb if conjugated(base, "", sources.words) == verb._replace(particle="") else None
    return None
