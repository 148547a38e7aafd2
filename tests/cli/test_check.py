import json
import re
import subprocess
import sys

CHECK = ("check", "manual.xlf", "-g", "terms.tbx")


def test_text_for_people(redraft, example):
    done = redraft(*CHECK)
    assert re.sub(r"\d\.\d\d", "P", done.stdout).splitlines()[:4] == [
        "manual.xlf:7: segment battery.remove: 'battery' -> 'Akku': "
        "the draft has the forbidden 'Batterie' (confidence P)",
        "    source  Remove the empty battery and charge it indoors.",
        "    draft   Entnehmen Sie die leere Batterie und laden Sie sie in Innenräumen auf.",
        "manual.xlf:11: segment display.speed: 'display' -> 'Bildschirm': "
        "the draft has 'Anzeige' in its place (confidence P)",
    ]
    assert done.stderr == "Segments: 6 of 7 with violations. Terms: 8 violated, 1 compliant.\n"
    assert done.returncode == 1


def test_json_for_programs(redraft, example):
    found = json.loads(redraft(*CHECK, "--json").stdout)
    assert [violation["kind"] for violation in found["violations"]] == ["forbidden", *["missing"] * 6, "forbidden"]
    assert found["violations"][-1].pop("confidence") >= 0.5
    assert found["violations"][-1] == {
        "file": "manual.xlf",
        "source_lang": "en",
        "target_lang": "de",
        "id": "legal.disposal",
        "line": 31,
        "protections": ["approved"],
        "source": "Never throw the battery away.",
        "draft": "Werfen Sie die Batterie niemals weg.",
        "term": "battery",
        "target": "Akku",
        "kind": "forbidden",
        "reason": "the draft has the forbidden 'Batterie'; the segment is approved",
        "found": ["Batterie"],
        "doubtful": False,
        "occurrences": [{"source_span": [16, 23], "draft_span": [15, 23], "status": "unresolved"}],
    }
    tagged = found["violations"][1]
    [occurrence] = tagged["occurrences"]
    assert "<g " in tagged["source"]
    assert (tagged["source"][slice(*occurrence["source_span"])], tagged["found"]) == ("display", ["Anzeige"])


def test_a_doubtful_finding_is_marked_and_still_fails_the_check(redraft, write, tmp_path):
    write("terms.csv", "lamp,Strahler\n")
    write("a.tsv", "Clean the lamp.\tBitte reinigen.\nClean the lamp.\tReinigen Sie die Lampe.\n")
    done = redraft("check", "a.tsv", "-g", "terms.csv", "--report", "r.json")
    assert ["(doubtful, confidence" in line for line in done.stdout.splitlines()[::3]] == [True, False]
    assert (done.returncode, done.stderr.partition("Terms: ")[2]) == (
        1,
        "2 violated (1 of them doubtful), 0 compliant.\n",
    )
    assert json.loads((tmp_path / "r.json").read_text())["totals"]["doubtful"] == 1


def test_only_a_quick_check_misses_terms_in_each_other_s_places_and_it_loads_no_model(redraft, write, tmp_path):
    write("terms.csv", "customer,Kunde\nsupplier,Lieferant\n")
    write("a.tsv", "The customer pays the supplier.\tDer Lieferant bezahlt den Kunden.\n")
    assert redraft("check", "a.tsv", "-g", "terms.csv").returncode == 1
    code = "import sys; sys.modules['onnxruntime'] = sys.modules['py3langid'] = None; import redraft.__main__"
    command = [sys.executable, "-c", code, "check", "--quick", "a.tsv", "-g", "terms.csv"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stderr == "Segments: 0 of 1 with violations. Terms: 0 violated, 2 compliant.\n"


def test_each_file_is_checked_in_its_own_languages(redraft, write):
    write("terms.csv", "en,fr,ja\nhorse,cheval,馬\n")
    write("fr.po", 'msgid ""\nmsgstr "Language: fr\\n"\nmsgid "Horses"\nmsgstr "Les chevaux"\nmsgid "horse"\nmsgstr ""')
    write("ja.csv", "English,Japanese\nA horse,白い馬です\n")
    done = redraft("check", ".", "-g", "terms.csv")
    assert (done.returncode, done.stdout) == (0, "")
    assert done.stderr == "Segments: 0 of 3 with violations. Terms: 0 violated, 2 compliant.\n"


def test_a_bad_file_does_not_stop_the_others(redraft, example):
    done = redraft("check", "absent.xlf", *CHECK[1:], "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, len(found["violations"])) == (2, 8)
    assert found["errors"] == ["absent.xlf: cannot be read: No such file or directory"]


def test_a_check_against_nothing_is_an_error(redraft, example):
    done = redraft("check", "manual.xlf")
    assert (done.returncode, done.stderr) == (
        2,
        "redraft: error: there is nothing to check against: name a glossary with -g\n",
    )


def test_a_long_file_is_checked_in_order(redraft, write):
    write("terms.csv", "lamp,Strahler\n")
    write("long.tsv", "".join(f"lamp {n}\t{'Strahler' if n % 7 else 'Lampe'} {n}\n" for n in range(1, 8001)))
    found = json.loads(redraft("check", "--quick", "long.tsv", "-g", "terms.csv", "--json").stdout)
    assert [(one["line"], one["draft"]) for one in found["violations"]] == [
        (n, f"Lampe {n}") for n in range(7, 8001, 7)
    ]


def test_a_file_cannot_steer_the_terminal(redraft, write):
    write("terms.csv", "lamp,Strahler\n")
    write("a.tsv", "lamp\t\x1b[2JLampe\n")
    assert r"\x1b[2JLampe" in redraft("check", "a.tsv", "-g", "terms.csv").stdout


def test_an_edited_record_is_checked_by_its_output(redraft, write):
    write("terms.csv", "lamp,Strahler\n")
    write("a.jsonl", '{"source": "lamp", "draft": "Lampe", "output": "Strahler"}')
    write("empty.csv", "")
    done = redraft("check", "a.jsonl", "empty.csv", "-g", "terms.csv")
    assert done.returncode == 0
    assert "warning: empty.csv: has no segments" in done.stderr


def test_two_regions_of_one_language(redraft, write):
    write("terms.csv", "en-GB,en-US\nlift,elevator\n")
    write("a.csv", "Source (en-US),Target (en-GB)\nThe elevator,The elevator\n")
    assert "'elevator' -> 'lift': the draft has 'elevator'" in redraft("check", "a.csv", "-g", "terms.csv").stdout


def test_long_files_in_two_languages_are_each_checked_against_their_own_terms(redraft, write):
    """Helper processes outlast a file, and must not take its terms to the next."""
    write("terms.csv", "en,de,fr\nlamp,Strahler,projecteur\n")
    for language, term in (("de", "Strahler"), ("fr", "projecteur")):
        write(f"{language}.tsv", f"en\t{language}\n" + "".join(f"lamp {n}\t{term} {n}\n" for n in range(5600)))
    done = redraft("check", "--quick", "de.tsv", "fr.tsv", "-g", "terms.csv")
    assert done.stderr == "Segments: 0 of 11200 with violations. Terms: 0 violated, 11200 compliant.\n"
