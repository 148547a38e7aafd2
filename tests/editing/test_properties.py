"""What holds for any text, in every language. Each repair is made, however doubtful, so that as much as can changes."""

from functools import cache
from typing import NamedTuple

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from redraft import Editor, Entry, Glossary, Status
from redraft.editing.changes import Step
from redraft.formats.bilingual.units import LengthLimit, Unit
from redraft.jobs.outcomes import settled


class Sample(NamedTuple):
    """A slash divides the words of a script without spaces. `drafts` translate `SOURCES`, and `fixed` the first."""

    targets: str
    fixed: str
    drafts: tuple[str, str, str]


TERMS = ("house", "car", "check", "old")
SOURCES = ("We sell the house.", "Check the old car.", "The doors of the houses are too small for a car.")
# The English drafts have these.
GERMAN_TERMS = ("Haus", "Auto", "prüfen", "alt")
GERMAN = ("Wir verkaufen das Haus.", "Prüfen Sie das alte Auto.", "Die Türen der Häuser sind zu klein für ein Auto.")
SAMPLES = {
    "de": Sample("Immobilie, Wagen, abnehmen, gebraucht", "Wir verkaufen die Immobilie.", GERMAN),
    "en": Sample("building, automobile, inspect, ancient", "We sell the building.", SOURCES),
    "es": Sample(
        "edificio, máquina, revisar, antiguo",
        "Vendemos el edificio.",
        ("Vendemos la casa.", "Compruebe el coche viejo.", "Las puertas de las casas son muy pequeñas para un coche."),
    ),
    "fr": Sample(
        "immeuble, véhicule, contrôler, ancien",
        "Nous vendons l'immeuble.",
        (
            "Nous vendons la maison.",
            "Vérifiez la vieille voiture.",
            "Les portes des maisons sont trop petites pour une voiture.",
        ),
    ),
    "it": Sample(
        "edificio, veicolo, verificare, antico",
        "Vendiamo l'edificio.",
        ("Vendiamo la casa.", "Controlla la vecchia macchina.", "Le porte delle case sono troppo piccole per un'auto."),
    ),
    "pt": Sample(
        "edifício, viatura, conferir, antigo",
        "Vendemos este edifício.",
        ("Vendemos esta casa.", "Verifique o carro velho.", "As portas das casas são pequenas demais para um carro."),
    ),
    "nl": Sample(
        "woning, voertuig, nakijken, antiek",
        "Wij verkopen de woning.",
        ("Wij verkopen het huis.", "Controleer de oude auto.", "De deuren van de huizen zijn te klein voor een auto."),
    ),
    "pl": Sample(
        "kamienica, auto, skontrolować, dawny",
        "Sprzedajemy kamienicę.",
        ("Sprzedajemy dom.", "Sprawdź stary samochód.", "Drzwi domów są za małe dla samochodu."),
    ),
    "ru": Sample(
        "постройка, автомобиль, осмотреть, старинный",
        "Мы продаём постройку.",
        ("Мы продаём дом.", "Проверьте старую машину.", "Двери домов слишком малы для машины."),
    ),
    "ja": Sample(
        "住宅, 乗用車, 点検する, 中古",
        "私たちは住宅を売ります。",
        ("私たちは/家/を/売ります。", "古い/車/を/確認して/ください。", "家/の/ドアは/車/には/小さすぎます。"),
    ),
    "zh": Sample(
        "住宅楼, 轿车, 核查, 陈旧",
        "我们出售住宅楼。",
        ("我们/出售/房子。", "请/检查/旧/汽车。", "房子/的/门/对/汽车/来说/太小。"),
    ),
}
CODES = [
    "{0}",
    "%s",
    "%1$d",
    "{{name}}",
    '<x id="1"/>',
    "<br/>",
    "https://a.example/house",
    "`car`",
    "📦",
    "👩‍🔧",
    "&nbsp;",
]
LITERALS = ["--old-house", "car.check", ":house", '"tool check car"']
ODD_TEXT = ["Öl", "Ä<Ö", "m²", "…", "ﬁ", "漢字", "e\u0301", "\n", "\t", "\u00a0", "  ", "„", "&", "}", "|"]
FLAWED = "ein neue Datei."

every_language = pytest.mark.parametrize("language", SAMPLES)
padding = st.lists(st.sampled_from(CODES + LITERALS + ODD_TEXT), max_size=4).map(" ".join)


@cache
def editor_and_glossary(language):
    source_lang, terms = ("de", GERMAN_TERMS) if language == "en" else ("en", TERMS)
    entries = map(Entry, terms, SAMPLES[language].targets.split(", "))
    return Editor.load(source_lang=source_lang, target_lang=language), Glossary(entries)


def edit(language, source, draft):
    editor, glossary = editor_and_glossary(language)
    return editor.edit(source, draft, glossary, min_confidence=0)


def pairs_of(language):
    return list(zip(GERMAN if language == "en" else SOURCES, SAMPLES[language].drafts, strict=True))


def words_of(text):
    return text.replace("/", " ").split()


@st.composite
def marked_up_pairs(draw, language):
    """A sentence pair with codes and literals between its words, and a pair of tags around some of them."""
    texts = draw(st.sampled_from(pairs_of(language)))
    source, draft = map(words_of, texts)
    first, last = sorted(draw(st.tuples(*[st.integers(0, len(draft) - 1)] * 2)))
    draft[first] = "<i>" + draft[first]
    draft[last] += "</i>"
    codes = draw(st.lists(st.sampled_from(CODES + LITERALS), max_size=3, unique=True))
    # A literal needs spaces around it even where words have none.
    joint = "" if "/" in texts[1] else " "
    for code in codes:
        source.insert(draw(st.integers(0, len(source))), code)
        draft.insert(draw(st.integers(0, len(draft))), code if joint else f" {code} ")
    return " ".join(source), joint.join(draft), ["<i>", "</i>", *codes]


def soup(language):
    words = sorted({word for pair in pairs_of(language) for text in pair for word in words_of(text)})
    pieces = st.sampled_from(words) | st.sampled_from([*CODES, *LITERALS, *ODD_TEXT, "<b>", "</b>", "-"])
    return st.lists(st.sampled_from(words) | pieces | st.text(max_size=3), min_size=2, max_size=10).map(" ".join)


def assert_in_order(codes, draft, output):
    assert [output.count(code) for code in codes] == [1] * len(codes)
    assert sorted(codes, key=output.index) == sorted(codes, key=draft.index)


@every_language
@settings(max_examples=8)
@given(st.data())
def test_markup_survives_in_order_and_a_second_run_changes_nothing(language, data):
    source, draft, codes = data.draw(marked_up_pairs(language))
    output = edit(language, source, draft).output
    assert_in_order(codes, draft, output)
    assert output.partition("<i>")[2].partition("</i>")[0].strip()
    assert edit(language, source, output).output == output


@every_language
@settings(max_examples=6)
@given(st.data())
def test_editing_the_output_of_any_text_changes_nothing(language, data):
    source, draft = data.draw(soup(language)), data.draw(soup(language))
    output = edit(language, source, draft).output
    assert edit(language, source, output).output == output


@every_language
@settings(max_examples=6)
@given(padding, padding)
def test_no_character_outside_the_edit_changes(language, before, after):
    source, draft = pairs_of(language)[0]
    result = edit(language, f"{before} {source} {after}", f"{before} {draft.replace('/', '')} {after}")
    assert result.output == f"{before} {SAMPLES[language].fixed} {after}"


@every_language
def test_an_edit_is_made_only_if_it_fits_a_limit_in_bytes(language):
    source, draft = (text.replace("/", "") for text in pairs_of(language)[0])
    result, needed = edit(language, source, draft), len(SAMPLES[language].fixed.encode())
    for most, output, status in ((needed, result.output, Status.FIXED), (needed - 1, draft, Status.UNRESOLVED)):
        limit = LengthLimit(most, encoding="utf-8", used=len(draft.encode()))
        unit = Unit(source, draft, limits=(limit,))
        outcome = settled(unit, result, [Step(result.output)]).result
        assert (outcome.output, outcome.terms[0].status) == (output, status)


@settings(max_examples=12)
@given(st.lists(st.integers(0, len(FLAWED)), min_size=3, max_size=3).map(sorted), st.sampled_from(CODES))
@example([0, 2, 3], "{0}")
def test_markup_survives_corrections_and_does_not_hold_up_others(eager, places, code):
    """Two styles meet anywhere, even inside a word that the model would change."""
    start, middle, end = places
    styled = f"{FLAWED[:start]}<b>{FLAWED[start:middle]}</b><i>{FLAWED[middle:end]}</i>{FLAWED[end:]}"
    draft = f"Öffnen Sie eine neue Dokument und {styled} {code}"
    output = eager.edit(f"Open a new document and a new file. {code}", draft, scope="full").output
    assert output.startswith("Öffnen Sie ein neues Dokument und ")
    assert_in_order(["<b>", "</b>", "<i>", "</i>", code], draft, output)
