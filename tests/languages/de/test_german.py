import pytest

from redraft.languages.de import nouns, splitting
from redraft.languages.de.conjugation import Form, forms_of, verb_of
from redraft.languages.de.declension import Case, CaseForm


@pytest.mark.parametrize(
    ("word", "gender", "genitive", "dative_plural"),
    [
        ("dach", "n", "daches", "dächern"),
        ("student", "m", "studenten", "studenten"),
        ("museum", "n", "museums", "museen"),
        ("wolkenkranzugang", "m", "wolkenkranzugangs", "wolkenkranzugängen"),
        ("usb-stecker", "m", "usb-steckers", "usb-steckern"),
        ("zwurbelung", "f", "zwurbelung", "zwurbelungen"),
        ("onboarding", "n", "onboardings", "onboardings"),
    ],
)
def test_noun_paradigms(word, gender, genitive, dative_plural):
    noun = nouns.analyse(word)[0]
    assert noun.gender == gender
    assert noun.forms(CaseForm(Case.GENITIVE, noun.gender))[0] == genitive
    assert noun.forms(CaseForm(Case.DATIVE, None))[0] == dative_plural


@pytest.mark.parametrize(
    ("infinitive", "forms"),
    [
        ("prüfen", "prüfst, prüft, prüfte, geprüft, zu prüfen"),
        ("öffnen", "öffnest, öffnet, öffnete, geöffnet, zu öffnen"),
        ("sammeln", "sammelst, sammelt, sammelte, gesammelt, zu sammeln"),
        ("kopieren", "kopierst, kopiert, kopierte, kopiert, zu kopieren"),
        ("beenden", "beendest, beendet, beendete, beendet, zu beenden"),
        ("antworten", "antwortest, antwortet, antwortete, geantwortet, zu antworten"),
        ("übernehmen", "übernimmst, übernimmt, übernahm, übernommen, zu übernehmen"),
        ("anhalten", "anhältst, anhält, anhielt, angehalten, anzuhalten"),
        ("einladen", "einlädst, einlädt, einlud, eingeladen, einzuladen"),
        ("beantragen", "beantragst, beantragt, beantragte, beantragt, zu beantragen"),
        ("vorbereiten", "vorbereitest, vorbereitet, vorbereitete, vorbereitet, vorzubereiten"),
        (
            "in Betrieb setzen",
            "in Betrieb setzt, in Betrieb setzt, in Betrieb setzte, in Betrieb gesetzt, in Betrieb zu setzen",
        ),
    ],
)
def test_conjugation(infinitive, forms):
    wanted = (Form.SECOND, Form.THIRD, Form.PAST, Form.PARTICIPLE, Form.ZU_INFINITIVE)
    assert ", ".join(verb_of(infinitive).joined(form) for form in wanted) == forms


@pytest.mark.parametrize(
    "parts", ["passwort|geschützte", "temperatur|abhängig", "formatierten", "unterstützt", "automatische"]
)
def test_adjectives_come_apart(parts):
    assert splitting.adjective_cuts(parts.replace("|", "")) == ((parts.index("|"),) if "|" in parts else ())


def test_verb_forms_are_recognised():
    assert forms_of("hochzuladen") == {Form.ZU_INFINITIVE}
    assert forms_of("schickten") == {Form.PAST_PLURAL}
    assert forms_of("kopiert") >= {Form.THIRD, Form.PARTICIPLE}


@pytest.mark.parametrize(
    "parts",
    [
        "haus|tür|schlüssel",
        "wartungs|vertrag",
        "benutzer|profil",
        "gardine",
        "verbindung",
        "tabellen|kopf",
        "standard|wert",
        "profil|namen",
        "partei|namen",
        "beschreibung",
        "ausblenden",
    ],
)
def test_compounds_come_apart(parts):
    word = parts.replace("|", "")
    assert "".join("|" * (index in splitting.cuts(word)) + letter for index, letter in enumerate(word)) == parts
