"""Paradigms and matching in Spanish, French, Italian and Portuguese."""

import pytest

from redraft import Entry
from redraft.languages.language import Inflection
from redraft.languages.lookup import language_for


@pytest.mark.parametrize(
    ("code", "infinitive", "forms"),
    [
        ("es", "cerrar", "cierro cerramos cierre cerró cerrara cerrando"),
        ("es", "colgar", "cuelga cuelgue colguemos colgué"),
        ("es", "corregir", "corrijo corrige corrija corrijamos corrigió corrigiendo"),
        ("es", "obtener", "obtengo obtiene obtén obtuvo obtuviese obtendrá"),
        ("es", "traducir", "traduzco traduzca tradujo tradujeron"),
        ("es", "ampliar", "amplía amplíe ampliamos"),
        ("es", "resolver", "resuelve resuelva resueltas"),
        ("fr", "lever", "lève levons lèvera levé"),
        ("fr", "rappeler", "rappelle rappelons rappellera"),
        ("fr", "déplacer", "déplaçons déplaçait déplacions déplaça"),
        ("fr", "nettoyer", "nettoie nettoyez nettoiera"),
        ("fr", "atteindre", "atteint atteignez atteigne atteintes atteindra"),
        ("fr", "obtenir", "obtient obtiennent obtiendra obtenue obtint"),
        ("it", "pulire", "pulisco pulisce puliamo pulisca pulì"),
        ("it", "avviare", "avvii avviamo avviino avvierà"),
        ("it", "pagare", "paghi pagherà paghino"),
        ("it", "proporre", "propongo propone proporrà proposte propose proponendo"),
        ("it", "chiudere", "chiudi chiuda chiuso chiusero"),
        ("pt", "seguir", "sigo segue siga seguido"),
        ("pt", "bloquear", "bloqueia bloqueie bloqueamos bloqueámos"),
        ("pt", "conter", "contém contêm contenha conteve contiver continha"),
        ("pt", "compor", "compõe componha compôs compuser composta"),
        ("pt", "atribuir", "atribui atribuímos atribuída atribuíram"),
        ("pt", "subir", "subo sobe suba"),
    ],
)
def test_a_verb_has_its_forms_and_each_leads_back(code, infinitive, forms):
    paradigms = language_for(code).paradigms
    for word in forms.split():
        assert any(form.lemma == infinitive and not form.is_guess for form in paradigms.readings(word)), word


@pytest.mark.parametrize(
    ("code", "word"), [("es", "cerran"), ("es", "resolvido"), ("fr", "leve"), ("it", "chiuduto"), ("pt", "inserio")]
)
def test_a_form_that_does_not_exist_is_not_known(code, word):
    assert not language_for(code).knows(word)


@pytest.mark.parametrize(
    ("code", "singular", "gender", "plural"),
    [
        ("es", "volumen", "Masc", "volúmenes"),
        ("es", "matriz", "Fem", "matrices"),
        ("es", "crisis", "Fem", "crisis"),
        ("es", "idioma", "Masc", "idiomas"),
        ("fr", "canal", "Masc", "canaux"),
        ("fr", "détail", "Masc", "détails"),
        ("fr", "plage", "Fem", "plages"),
        ("fr", "arrière-plan", "Masc", "arrière-plans"),
        ("it", "elenco", "Masc", "elenchi"),
        ("it", "traccia", "Fem", "tracce"),
        ("it", "priorità", "Fem", "priorità"),
        ("it", "diagramma", "Masc", "diagrammi"),
        ("pt", "pão", "Masc", "pães"),
        ("pt", "nível", "Masc", "níveis"),
        ("pt", "margem", "Fem", "margens"),
        ("pt", "palavra-chave", "Fem", "palavras-chave"),
    ],
)
def test_a_noun_has_its_gender_and_plural(code, singular, gender, plural):
    language = language_for(code)
    term = language.terms_of(Entry("term", singular, pos="noun"))[0]
    assert term.head.features["Gender"] == gender
    assert term.spelled(language.paradigms, {"Number": "Plur"}, ["Number"]).text == plural


def test_the_plural_of_an_unknown_word_is_a_guess():
    language = language_for("es")
    term = language.terms_of(Entry("widget", "zorbato"))[0]
    assert term.spelled(language.paradigms, {"Number": "Plur"}, ["Number"]) == ("zorbatos", ("zorbatos",))


def test_the_source_word_chooses_between_two_genders():
    language = language_for("fr")
    genders = [language.terms_of(Entry(source, "mode"))[0].head.features["Gender"] for source in ("mode", "fashion")]
    assert genders == ["Masc", "Fem"]


@pytest.mark.parametrize(
    ("code", "target", "text", "found"),
    [
        ("es", "puerto", "Cierre la puerta.", None),
        ("es", "caso", "Es su casa.", None),
        ("es", "borrar", "Puede borrarla.", "borrarla"),
        ("es", "enviar", "Envíeselo hoy.", "Envíeselo"),
        ("es", "archivar", "Abra el archivo.", None),
        ("es", "tarjeta gráfica", "Dos tarjetas gráficas.", "tarjetas gráficas"),
        ("es", "usuario", "Las usuarias.", "usuarias"),
        ("fr", "utilisateur", "Son utilisation.", None),
        ("fr", "mettre à jour", "Ne mettez pas à jour.", "mettez pas à jour"),
        ("fr", "s'abonner", "Abonnez-vous.", "Abonnez"),
        ("fr", "nouveau", "Un nouvel écran.", "nouvel"),
        ("it", "salvare", "Ora salvalo.", "salvalo"),
        ("it", "porto", "Chiudi la porta.", None),
        ("pt", "guardar", "Pode guardá-lo.", "guardá"),
        ("pt", "conto", "A conta.", None),
    ],
)
def test_a_target_is_found_by_its_lemma(code, target, text, found):
    spans = language_for(code).find(Entry("term", target), text)
    assert [span.of(text) for span in spans] == ([found] if found else [])


@pytest.mark.parametrize(
    ("code", "headword", "word", "inflection"),
    [
        ("es", "lápiz", "lápices", Inflection.PLURAL),
        ("es", "cerrar", "ciérrelo", Inflection.VERBAL),
        ("es", "caso", "casa", None),
        ("es", "política", "político", None),
        ("fr", "travail", "travaux", Inflection.PLURAL),
        ("it", "scegliere", "scelta", Inflection.VERBAL),
        ("pt", "guardar", "guardá", Inflection.VERBAL),
    ],
)
def test_a_source_word_is_matched_by_its_lemma(code, headword, word, inflection):
    assert language_for(code).form_finder([headword])(word).get(headword) == inflection
