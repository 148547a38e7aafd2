"""Dutch paradigms and matching, which need no model."""

import pytest

from redraft import Entry
from redraft.core.language_tags import Languages
from redraft.languages.lookup import language_for
from redraft.languages.nl import adjectives, nouns, verbs
from redraft.languages.nl.spelling import compounded
from redraft.terms.index import TermIndex
from redraft.terms.matching import matcher_for


@pytest.mark.parametrize(
    ("word", "gender", "plural"),
    [
        ("schijf", "c", "schijven"),
        ("kind", "n", "kinderen"),
        ("menu", "n", "menu's"),
        ("stad", "c", "steden"),
        ("snelheid", "c", "snelheden"),
        ("kaartje", "n", "kaartjes"),
        ("zonnebrilmontuurdeel", "n", "zonnebrilmontuurdelen"),
        ("wifi-netwerk", "n", "wifi-netwerken"),
    ],
)
def test_a_noun_has_its_gender_and_plural(word, gender, plural):
    noun = nouns.readings(word)[0].noun
    assert (noun.genders, noun.plurals[0], noun.is_guess) == (gender, plural, False)


@pytest.mark.parametrize(
    "forms",
    [
        "kiezen kies kiest koos kozen gekozen",
        "afbeelden afbeeld afbeeldt afbeeldde afbeeldden afgebeeld",
        "kopiëren kopieer kopieert kopieerde kopieerden gekopieerd",
        "updaten update updatet updatete updateten geüpdatet",
        "weergeven weergeef weergeeft weergaf weergaven weergegeven",
        "doorsturen doorstuur doorstuurt doorstuurde doorstuurden doorgestuurd",
        "onderzoeken onderzoek onderzoekt onderzocht onderzochten onderzocht",
    ],
)
def test_a_verb_has_its_forms(forms):
    verb = verbs.listed(forms.split()[0])
    assert [verb.particle + form for form in verb[:6]] == forms.split()


def test_an_unlisted_verb_is_a_weak_guess():
    verb = verbs.guessed("frobniceren")
    assert (verb.third, verb.participle, verb.is_guess) == ("frobniceert", "gefrobniceerd", True)


@pytest.mark.parametrize(
    "pair", ["laag lage", "dun dunne", "actief actieve", "reëel reële", "open open", "gezet gezette"]
)
def test_an_adjective_is_read_from_either_form(pair):
    assert {adjectives.reading(word)[1:3] for word in pair.split()} == {tuple(pair.split())}


@pytest.mark.parametrize("whole", ["auto|-|onderdeel", "auto||band", "tv|-|gids", "kleuren|-|tv", "studie|-|uur"])
def test_a_hyphen_parts_clashing_vowels_and_acronyms(whole):
    left, _, right = whole.split("|")
    assert compounded(left, right) == whole.replace("|", "")


@pytest.mark.parametrize(
    ("target", "text", "found"),
    [
        ("map", "Twee mappen en een mapje", ["mappen", "mapje"]),
        ("bestand", "De bestandsnaam van het tekstbestand", ["bestands", "bestand"]),
        ("e-mail", "Uw e-mailadres", ["e-mail"]),
        ("harde schijf", "Twee harde schijven", ["harde schijven"]),
        ("opslaan", "Sla het op, om het op te slaan als het niet is opgeslagen.", ["Sla", "slaan", "opgeslagen"]),
        ("opslaan", "Sla op de trommel.", []),
        ("stellen", "Stel de klok in.", []),
        ("gebruiker", "Het gebruik is gratis", []),
        ("maat", "Het formaat", []),
    ],
)
def test_a_draft_has_a_term_by_its_lemma(target, text, found):
    assert [span.of(text) for span in language_for("nl").find(Entry("term", target), text)] == found


@pytest.mark.parametrize(
    ("source", "text", "found"),
    [
        ("opdracht", "De onderhoudsopdrachten en het opdrachtnummer", ["opdrachten", "opdracht"]),
        ("uitschakelen", "Schakel de motor uit.", ["Schakel"]),
        ("schakelen", "Schakel de motor uit.", []),
        ("zich aanmelden", "U hebt zich aangemeld.", ["aangemeld"]),
        ("schip", "De schepen", ["schepen"]),
        ("betaling", "Wij betalen morgen.", []),
    ],
)
def test_a_source_has_a_term_by_its_lemma(source, text, found):
    terms = matcher_for(Languages("nl", "en")).match(text, [TermIndex([Entry(source, "term")])])
    assert [one.span.of(text) for term in terms for one in term.occurrences] == found
