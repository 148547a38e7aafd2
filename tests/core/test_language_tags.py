import pytest

from redraft.core.language_tags import language_tag, variants


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("FR_ca", "fr-CA"),
        ("fr_BE.ISO-8859-15@euro", "fr-BE"),
        ("uz_UZ@cyrillic", "uz-Cyrl-UZ"),
        ("sr@latin", "sr-Latn"),
        ("de-at-1901", "de-AT-1901"),
        ("zh-CHT", "zh-Hant"),
        ("Chinese (Traditional, Taiwan)", "zh-Hant-TW"),
        ("Spanish (Latin America)", "es-419"),
        ("Französisch (Kanada)", "fr-CA"),
        ("iw_IL", "he-IL"),
        ("no", "nb"),
        ("tl", "tl"),
        ("dut", "nl"),
        ("Elvish", "elvish"),
        ("", ""),
    ],
)
def test_tags_names_and_locales(name, tag):
    assert language_tag(name) == tag


@pytest.mark.parametrize(
    ("wanted", "closest_first"),
    [
        ("zh_HK", "zh-Hant zh-Hans"),
        ("zh", "zh-CN zh-TW"),
        ("de-AT-1996", "de-AT de de-DE de-CH"),
        ("de_AT.UTF-8", "de-AT de-DE"),
        ("sr@latin", "sr-Latn-RS sr"),
        ("sv", "sv sv-SE sv-FI"),
        ("es-MX", "es-419 es-ES"),
        ("fr", "fr-CA fr-fr-fr"),
    ],
)
def test_the_closest_variant_comes_first(wanted, closest_first):
    assert variants(["ja", *reversed(closest_first.split())], wanted) == closest_first.split()
