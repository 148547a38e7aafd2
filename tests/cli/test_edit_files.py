import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from lxml import etree

EDIT = ("edit", "manual.xlf", "-g", "terms.tbx")
PO = r"""msgid ""
msgstr ""
"Project-Id-Version: a\nPO-Revision-Date: 2020-01-01 00:00+0000\nLast-Translator: a\nLanguage-Team: a\n"
"MIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\nLanguage: de\n"
"Plural-Forms: nplurals=2; plural=n != 1;\n"

#, c-format
msgid "Charge the _battery in %d minute.\n"
msgid_plural "Charge the _batteries in %d minutes.\n"
msgstr[0] "Laden Sie die _Batterie in %d Minute.\n"
msgstr[1] ""
"Laden Sie die "
"_Batterien in %d Minuten.\n"
"""
XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en" trgLang="de"><file id="f">
<unit id="u"><segment><source>Charge the <pc id="1">battery</pc>.</source>
<target>Laden Sie die <pc id="1">Batterie</pc>.</target></segment></unit></file></xliff>"""


def targets(path):
    return {target.getparent().get("id"): "".join(target.itertext()) for target in etree.parse(path).iter("{*}target")}


def test_the_readme_s_example(redraft, example, tmp_path):
    done = redraft(*EDIT, "-o", "edited.xlf", "--report", "report.json", "--strict")
    assert targets(tmp_path / "edited.xlf") == targets(example) | {
        "battery.remove": "Entnehmen Sie den leeren Akku und laden Sie ihn in Innenräumen auf.",
        "display.speed": "Ihre Geschwindigkeit erscheint im Bildschirm.",
        "boost.start": "Halten Sie den Motor an, bevor Sie Trail Boost einschalten.",
        "trips.saved": "{count, plural, one {Eine Tour wurde gesichert.} other {# Touren wurden gesichert.}}",
    }
    assert done.returncode == 1
    assert "segment menu.display: 'display' -> 'Bildschirm' is unresolved: the edit would make" in done.stderr
    assert "the draft has the forbidden 'Batterie'; the segment is approved" in done.stderr

    report = json.loads((tmp_path / "report.json").read_text())
    segments = {segment["id"]: segment for segment in report["segments"]}
    assert [segment["status"] for segment in segments.values()] == ["unresolved"] * 2 + ["changed"] * 4 + ["unchanged"]
    assert report["totals"]["terms"] == {"compliant": 1, "fixed": 6, "unresolved": 2, "skipped": 0}
    assert report["terms"][0] == {"source": "battery", "targets": ["Akku"], "uses": 2, "before": 0, "after": 1}
    assert segments["boost.start"]["changes"] == [
        {"old": "Stoppen", "new": "Halten", "term": "stop"},
        {"old": "", "new": " an", "term": "stop"},
        {"old": "Pfadschub", "new": "Trail Boost", "term": "Trail Boost"},
    ]
    assert segments["display.speed"]["output"].endswith('im <g id="1" ctype="bold">Bildschirm</g>.')
    assert segments["menu.display"]["output"] == "Anzeige dimmen"
    assert segments["menu.display"]["changes"] == [{"old": "Anzeige", "new": "Bildschirm", "term": "display"}]

    again = redraft("edit", "edited.xlf", "-g", "terms.tbx")
    assert again.stdout == (tmp_path / "edited.xlf").read_text()


@pytest.fixture
def job(write, example, tmp_path):
    (tmp_path / "job/po").mkdir(parents=True)
    write("job/a-broken.xlf", "<xliff version='1.2'>\n<file>")
    write("job/french.xlf", XLIFF_2.replace('"de"', '"fr"'))
    write("job/one.xlf", example.read_bytes())
    write("job/po/de.po", PO)
    write("job/two.xml", XLIFF_2)
    write("job/notes.txt", "not bilingual")
    write("job/terms.csv", "battery,Akku\n")
    return tmp_path / "job"


def test_a_folder_with_bad_files(redraft, job):
    for _ in range(2):  # the second run must not take the first's output for input
        done = redraft("edit", "job", "-g", "job/terms.csv", "-o", "job/out", "--include", "approved", "--fuzzy")
        assert done.returncode == 2
        broken, french, summary = done.stderr.splitlines()
    assert broken.startswith("redraft: error: job/a-broken.xlf, line 2: is not well-formed XML")
    assert french.startswith("redraft: error: job/french.xlf: no glossary has terms for en to fr")
    assert summary.startswith("Segments: 5 of 10 changed.")
    out = job / "out"
    assert sorted(path.relative_to(out).as_posix() for path in out.rglob("*.*")) == ["one.xlf", "po/de.po", "two.xml"]
    assert targets(out / "one.xlf")["legal.disposal"] == "Werfen Sie den Akku niemals weg."
    assert 'approved="no"' in (out / "one.xlf").read_text()
    expected = PO.replace("die _Batterie ", "den _Akku ").replace("_Batterien", "_Akkus").replace("#,", "#, fuzzy,")
    assert (out / "po/de.po").read_text() == expected
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", "-c", "--use-fuzzy", "-o", os.devnull, out / "po/de.po"], check=True)


@pytest.mark.skipif("XLIFF_SCHEMAS" not in os.environ, reason="XLIFF_SCHEMAS names no folder with the OASIS schemas")
def test_edited_xliff_is_valid(redraft, job):
    schemas = Path(os.environ["XLIFF_SCHEMAS"])
    redraft("edit", "job/one.xlf", "job/two.xml", "-g", "terms.tbx", "--in-place", "--include", "approved")
    for name, version in (("one.xlf", "1.2-strict"), ("two.xml", "2.0")):
        schema = etree.parse(schemas / f"xliff-core-{version}.xsd")
        schema.find("{*}import").set("schemaLocation", "xml.xsd")
        assert "Akku" in (job / name).read_text()
        etree.XMLSchema(schema).assertValid(etree.parse(job / name))


def test_rejected_edits_are_left_out(redraft, write, example, tmp_path):
    before = targets(example)
    rejected = [
        {"file": "elsewhere/manual.xlf", "id": "battery.remove", "draft": before["battery.remove"]},
        {"file": "other.xlf", "id": "display.speed"},
        {"id": "boost.start", "draft": "An earlier draft."},
    ]
    write("rejected.json", json.dumps({"rejected": rejected}))
    done = redraft(*EDIT, "--in-place", "--reject", "rejected.json")
    changed = [name for name, text in targets(example).items() if text != before[name]]
    assert changed == ["display.speed", "boost.start", "trips.saved"]
    assert 'state="translated">Entnehmen' in example.read_text()
    assert "rejections that match no edit" in done.stderr
    assert "3 of 7 changed, 1 protected, 1 rejected" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--report r.txt", "r.txt: a report's name must end in .html or .json"),
        ("--report r.json -o r.json", "r.json: is both the report and an output"),
        ("--reject terms.tbx", "terms.tbx: is not a list of rejections"),
        ("--encoding klingon", "--encoding: 'klingon' is unknown"),
        ("--device cuda", "the device 'cuda' needs the package onnxruntime-gpu"),
        (".", "several inputs need -o FOLDER or --in-place"),
    ],
)
def test_bad_options(redraft, example, arguments, message):
    done = redraft(*EDIT, *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"redraft: error: {message}")
