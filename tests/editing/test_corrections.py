import pytest

from redraft.editing.corrections import objection_to

SOURCE, DRAFT = "<b>%s</b> has {0} of {1}\n", "<b>%s</b> hat\u00a0{0}\n"


@pytest.mark.parametrize(
    ("correction", "objection"),
    [
        ("Nun <b>hat %s</b> {0} & mehr \n", None),
        ("<b>%s</b> hat {0} von {1}\n", None),
        ("<b>%s</b> hat {0}", r"the correction loses the markup '\n'"),
        ("<b>%d</b> hat {0}\n", "the correction loses the markup '%s'"),
        ("{0} hat <b>%s</b>\n", "the correction changes the order of the markup"),
        ("<b>%s</b> hat {0} %d\n", "the correction adds the markup '%d', which the source does not have"),
        ("<b>%s</b> hat\x07 {0}\n", "the correction has the control character U+0007"),
        ("<b>%s</b> hat \ufdd0{0}\n", "the correction does not have the segment's tags"),
        (" ", "the correction is empty"),
    ],
)
def test_a_correction_keeps_the_markup(correction, objection):
    assert objection_to(correction, SOURCE, DRAFT) == objection


def test_a_missing_translation_is_not_corrected():
    assert objection_to("Neu", "New", "") == "the segment has no translation to correct"


def test_the_branches_of_a_message_may_change_but_not_its_syntax():
    draft = "{n, plural, one {Eine Datei} other {# Dateien}}"
    assert objection_to("Noch {n, plural, one {ein Dokument} other {# Dokumente}}", "", draft) is None
    assert "loses the markup '#'" in objection_to(draft.replace("#", "viele"), "", draft)
    assert "loses the markup" in objection_to(draft.replace("other", "andere"), "", draft)
