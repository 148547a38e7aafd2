import pytest

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.formats.resources.conventions import naming_of

TARGET, SOURCE = '{"a": "Lampe"}', '{"a": "Lamp"}'


@pytest.mark.parametrize(
    ("target", "language", "source"),
    [
        ("res/values-de/strings.xml", "de", "res/values/strings.xml"),
        ("res/values-pt-rBR/strings.xml", "pt-BR", "res/values/strings.xml"),
        ("res/values-b+zh+Hans/strings.xml", "zh-Hans", "res/values/strings.xml"),
        ("res/values-b+es+419/strings.xml", "es-419", "res/values-en-rUS/strings.xml"),
        ("res/values-mcc262-iw-land/strings.xml", "he", "res/values/strings.xml"),
        ("de.lproj/Localizable.strings", "de", "Base.lproj/Localizable.strings"),
        ("zh-Hant.lproj/Localizable.strings", "zh-Hant", "en.lproj/Localizable.strings"),
        ("German.lproj/Localizable.strings", "de", "English.lproj/Localizable.strings"),
        ("text_de_AT.properties", "de-AT", "text.properties"),
        ("user_id_de.properties", "de", "user_id.properties"),
        ("text_de.properties", "de", "text_en_US.properties"),
        ("Text.de.resx", "de", "Text.resx"),
        ("Pages.Index.zh-Hans.resx", "zh-Hans", "Pages.Index.resx"),
        ("de-DE/Resources.resw", "de-DE", "en-US/Resources.resw"),
        ("pt-br.json", "pt-BR", "en-us.json"),
        ("locales/de/common.json", "de", "locales/en/common.json"),
        ("locales/de/it.json", "de", "locales/en/it.json"),
        ("locales/de/admin/users.json", "de", "locales/en/admin/users.json"),
        ("de/app_de.json", "de", "en/app_en.json"),
        ("_locales/pt_BR/messages.json", "pt-BR", "_locales/en_US/messages.json"),
        ("package.nls.de.json", "de", "package.nls.json"),
        ("app_de.arb", "de", "app_en.arb"),
        ("devise.de.yml", "de", "devise.en.yml"),
        ("de.devise.yml", "de", "en.devise.yml"),
    ],
)
def test_the_language_and_the_source_of_a_path(project, tmp_path, target, language, source):
    assert naming_of(project({target: "", source: ""}), "en") == (language, (tmp_path / source,), True)


@pytest.mark.parametrize(
    ("name", "beside"),
    [
        ("values-night/strings.xml", "values/strings.xml"),
        ("values-car/strings.xml", "values/strings.xml"),
        ("user_id.json", "user.json"),
        ("values-eu.yaml", "values.yaml"),
        ("application-it.properties", "application.properties"),
    ],
)
def test_what_only_looks_like_a_translation(project, monkeypatch, tmp_path, name, beside):
    project({f"a/b/{name}": "", f"a/b/{beside}": ""})
    assert not naming_of(tmp_path / "a/b" / name, "en").sources


def test_a_file_in_the_source_language_goes_before_the_default(texts):
    files = {"a_de.properties": "a=1\nb=2", "a_en.properties": "a=named", "a.properties": "a=default\nb=default"}
    assert texts(files) == {"a": ("named", "1"), "b": ("default", "2")}


def test_another_source_language(document, tmp_path):
    files = {"en.json": SOURCE, "de-DE.json": TARGET}
    assert document(files, source="de").languages == Languages("de", "en")
    assert document(files, source_file=tmp_path / "de-DE.json").languages == Languages("de-DE", "en")


def test_a_syllable_yields_to_the_option(document, tmp_path):
    files, source_file = {"out_mt.json": TARGET, "base.json": SOURCE}, tmp_path / "base.json"
    assert document(files, target="de", source_file=source_file).languages == Languages("en", "de")
    assert not document({"new.json": TARGET}, source_file=source_file).names_target


@pytest.mark.parametrize(
    ("files", "settings", "message"),
    [
        ({"de.json": TARGET}, {}, "its source file, in en, is not in the usual place; name it with --source-file"),
        ({"en.json": SOURCE, "de.json": TARGET}, {}, "is in the source language, en; name a translation"),
        ({"a_en.properties": "a=b", "a.properties": "a=b"}, {}, "is in the source language"),
        ({"a.properties": "a=b", "a_de.properties": "a=c"}, {}, "names no language, as a source file does"),
        ({"de.json": TARGET, "en.json": SOURCE}, {"target": "fr"}, "is en to de, not en to fr"),
        ({"de.json": TARGET}, {"source_file": "de.json"}, "is its own source file"),
        ({"de.json": TARGET}, {"source_file": "absent.json"}, "absent.json: cannot be read"),
        ({"de.json": TARGET, "en.yml": "a: b"}, {"source_file": "en.yml"}, "is not in the format of its source file"),
        ({"de.json": TARGET, "b.json": '{"b": "c"}'}, {"source_file": "b.json"}, "has no key in common"),
    ],
)
def test_a_file_without_a_fitting_source(document, tmp_path, files, settings, message):
    settings = {name: tmp_path / value if name == "source_file" else value for name, value in settings.items()}
    with pytest.raises(InputError, match=message):
        document(files, **settings)
