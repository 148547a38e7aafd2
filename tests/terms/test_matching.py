import pytest

from redraft import Entry, Glossary, RedraftError
from redraft.languages.lookup import language_for
from redraft.terms.compliance import usages
from redraft.terms.matching import Matcher

MATCHER = Matcher(language_for("en"), language_for("de-DE"))


def binding(source, *entries):
    return [term for term in MATCHER.match(source, [Glossary(entries).index]) if not term.skip_reason]


@pytest.mark.parametrize(
    ("entry", "source", "expected"),
    [
        (Entry("battery", "Akku"), "Batteries and a battery's lid", ["Batteries", "battery"]),
        (Entry("mouse", "Maus"), "two mice", ["mice"]),
        (Entry("webhook", "Rückruf"), "all webhooks", ["webhooks"]),
        (Entry("stop", "anhalten"), "It stopped, and keeps stopping.", ["stopped", "stopping"]),
        (Entry("to send", "senden"), "We sent it.", ["sent"]),
        (Entry("end user", "Endanwender"), "end-user rights; in the end. User", ["end-user"]),
        (Entry("C++", "C++"), "C and C++", ["C++"]),
        (Entry("art", "Kunst"), "Start the party", []),
        (Entry("mail", "Post"), "Send an e-mail", []),
        (Entry("new", "neu"), "the news", []),
        (Entry("set", "Satz"), "a setting", []),
        (Entry("US", "USA"), "Tell us about the US", ["US"]),
        (Entry("API", "Schnittstelle"), "APIs, not apis", ["APIs"]),
        (Entry("Word", "Word"), "a word in Word", ["Word"]),
        (Entry("Server", "Server"), "two servers", ["servers"]),
        (Entry("Lamp", "Lampe", case_sensitive=True), "lamp, LAMP, Lamp", ["Lamp"]),
        (Entry("PIN", "Geheimzahl", case_sensitive=False), "your pin", ["pin"]),
        (Entry("file", "Datei", pos="noun"), "You must file the file.", ["file"]),
        (Entry("file", "einreichen", pos="verb"), "Open the file.", []),
    ],
)
def test_source_occurrences(entry, source, expected):
    assert [one.span.of(source) for term in binding(source, entry) for one in term.occurrences] == expected


def test_the_longest_entry_wins():
    terms = binding("the fuel pump and a pump", Entry("pump", "Pumpe"), Entry("fuel pump", "Förderer"))
    assert [(term.preferred.source, len(term.occurrences)) for term in terms] == [("fuel pump", 1), ("pump", 1)]


@pytest.mark.parametrize(
    ("target", "draft", "found"),
    [
        ("Haus", "in den Häusern", True),
        ("Auftrag", "der Wartungsauftrag", True),
        ("Auftrag", "die Auftragsnummer", True),
        ("Passwort", "ein passwortgeschütztes Archiv", True),
        ("Eingang", "Ein- und Ausgang", True),
        ("Tischbein", "Tischplatte und -bein", True),
        ("rotes Kabel", "mit roten Kabeln", True),
        ("Straße", "DIE STRASSE", True),
        ("Ort", "der Standort", True),
        ("Ort", "die Antwort", False),
        ("Art", "die Karte", False),
        ("Lage", "die Anlage", False),
        ("Druck", "der Drucker", False),
        ("Leben", "wir leben", False),
        ("Stand", "der Standard", False),
        ("Liste", "die Journalisten", False),
        ("Ende", "folgende Mitarbeitende", False),
        ("Suche", "das Suchfeld", True),
        ("Kunde", "alle Kund*innen", True),
        ("Arzt", "die Ärztin", True),
        ("rotes Kabel", "die rote Kabeltrommel", False),
        ("aufrufen", "der Aufruf", False),
        ("suchen", "bei der Suche", False),
        ("schließen", "Schliessen Sie es.", True),
        ("abschalten", "Das Gerät schaltet sich nachts ab.", True),
        ("abschalten", "Schalten Sie das Gerät, das brummt, ab.", True),
        ("abschalten", "um es abzuschalten", True),
        ("abschalten", "das abgeschaltete Gerät", True),
        ("abschalten", "Schalten Sie es ein und nehmen Sie es ab.", False),
        ("stellen", "Stellen Sie die Uhr ein.", False),
        ("annehmen", "Sie nimmt es an.", True),
        ("dunkel", "im dunklen Raum", True),
    ],
)
def test_german_forms(target, draft, found):
    assert bool(MATCHER.target_language.find(Entry("term", target), draft)) is found


def test_every_occurrence_needs_its_own_rendering():
    terms = binding("a pump, a pump and a fuel pump", Entry("pump", "Pumpe"), Entry("fuel pump", "Benzinpumpe"))
    found = usages(terms, "eine Pumpe, ein Motor und eine Benzinpumpe", MATCHER.target_language)
    assert [usage.missing for usage in found] == [1, 0]


def test_a_forbidden_word_inside_an_admitted_one_is_no_fault():
    terms = binding("memory", Entry("memory", "Arbeitsspeicher"), Entry("memory", "Speicher", forbidden=True))
    assert [usage.faults for usage in usages(terms, "Arbeitsspeicher", MATCHER.target_language)] == [0]


@pytest.mark.parametrize(
    ("code", "target", "draft", "found"),
    [
        ("ca", "finestra", "dues finestres", True),
        ("ca", "port", "la portada", False),
        ("ro", "utilizator", "prin utilizare", False),
        ("sv", "faktura", "ange fakturanummer", True),
        ("sv", "mapp", "i undermapparna", True),
        ("sv", "port", "i rapporten", False),
        ("tr", "ılık", "Ilık su", True),
        ("he", "מסמך", "וכשהמסמך נשמר", True),
        ("he", "מסמך", "בתיקייה", False),
        ("he", "סיסמה", "וסיסמת המשתמש", True),
        ("ar", "ملف", "وبالملف", True),
    ],
)
def test_other_languages_match_by_lemma(code, target, draft, found):
    assert bool(language_for(code).find(Entry("term", target), draft)) is found


@pytest.mark.parametrize(
    ("entries", "source", "expected"),
    [
        ("Antrag", "die Antragsfrist für Urlaubsanträge", ["Antrags", "anträge"]),
        ("Karte", "der Kreditkartenleser", ["karten"]),
        ("Sprache", "die Sprachauswahl", ["Sprach"]),
        ("Antrag Urlaubsantrag", "zwei Urlaubsanträge", ["Urlaubsanträge"]),
        ("Wert", "die Mehrwertsteuer", ["wert"]),
        ("Stand Ende", "der Standard des Absenders", []),
        ("Arzt", "die Ärztinnen", ["Ärztinnen"]),
        ("Straße Maße", "die Masse der Strassen", ["Strassen"]),
        ("hochladen", "die hochgeladenen und die hochzuladenden Bilder", ["hochgeladenen", "hochzuladenden"]),
        ("Lauch", "der Schlauch", []),
        ("Lage", "die Anlage und die Vorlage", []),
        ("Wort", "die Antwort", []),
        ("Druck", "Der Drucker druckt.", []),
        ("fragen", "Bei Fragen fragen Sie uns.", ["fragen"]),
        ("speichern", "Beim Speichern ist der Speicher voll.", ["Speichern"]),
        ("anhalten", "Halten Sie das Band, das läuft, an.", ["Halten"]),
        ("anhalten", "Der Motor hielt an, um die Pumpe anzuhalten.", ["hielt", "anzuhalten"]),
        ("halten", "Halten Sie das Band an.", []),
        ("anhalten", "Halten Sie es an der Seite.", []),
    ],
)
def test_german_sources(entries, source, expected):
    index = Glossary(Entry(word, f"term {number}") for number, word in enumerate(entries.split())).index
    terms = Matcher(language_for("de"), language_for("en")).match(source, [index])
    assert [one.span.of(source) for term in terms for one in term.occurrences] == expected


def test_an_entry_in_the_plural_holds_for_the_singular():
    entries = Entry("screws", "Schrauben"), Entry("glasses", "Brille")
    assert [term.preferred.target for term in binding("a screw in the glass", *entries)] == ["Schraube"]


def test_a_part_of_an_english_word_only_forbids():
    assert not binding("the keystore", Entry("key", "Kennung"))
    terms = binding("the keystore", Entry("key", "Kennung"), Entry("key", "Schlüssel", forbidden=True))
    drafts = ["der Tresor", "der Schlüsselspeicher"]
    assert [usages(terms, draft, MATCHER.target_language)[0].faults for draft in drafts] == [0, 1]


def test_a_large_glossary_gives_the_same_terms():
    filler = [Entry(f"pump {number}", f"Pumpe {number}") for number in range(100_000)]
    assert binding("a pump", *filler, Entry("pump", "Pumpe")) == binding("a pump", Entry("pump", "Pumpe"))


@pytest.mark.parametrize("fields", [{"target": " "}, {"target": "a", "pos": "thing"}, {"target": "a", "gender": "x"}])
def test_a_bad_entry_is_refused(fields):
    with pytest.raises(RedraftError):
        Entry("pump", **fields)
