import json

TERMS = """source,target,gender,status
lid,Deckel|Kappe,,
lid,Deckel,,
lid,Haube,,
sea,See,f,preferred
sea,See,m,
sea,Meer,,admitted
sea,Meer,,forbidden
"""


def test_the_table_and_its_findings(redraft, write):
    write("t.csv", TERMS)
    done = redraft("glossary", "show", "t.csv")
    table, findings = (part.splitlines() for part in done.stdout.split("\n\n"))
    assert table[:3] == ["Source  Target  Status     Gender", "lid     Deckel  preferred", "lid     Kappe   admitted"]
    assert findings == [
        "t.csv, line 2: duplicate: 'lid' -> 'Deckel': the glossary repeats this entry (see t.csv, line 3)",
        "t.csv, line 4: conflict: 'lid' -> 'Haube': the source also has the target 'Deckel', which is the one put in "
        "(see t.csv, line 2)",
        "t.csv, line 6: conflict: 'sea' -> 'See': another entry for this pair differs in 'gender' (see t.csv, line 5)",
        "t.csv, line 8: conflict: 'sea' -> 'Meer': this target is both admitted and forbidden, and counts as admitted "
        "(see t.csv, line 7)",
    ]
    assert (done.returncode, done.stderr) == (0, "Entries: 7, en to de. Duplicates: 1. Conflicts: 3.\n")


def test_json_is_a_list(redraft, example):
    first, second, *_ = json.loads(redraft("glossary", "show", "terms.tbx", "--json").stdout)
    assert first == {
        "source": "battery",
        "target": "Akku",
        "pos": "noun",
        "gender": "m",
        "plural": None,
        "case_sensitive": None,
        "forbidden": False,
        "definition": None,
        "status": "preferred",
        "findings": [],
    }
    assert (second["target"], second["forbidden"], second["status"]) == ("Batterie", True, "forbidden")


def test_no_usable_pair_is_an_error(redraft, example):
    done = redraft("glossary", "show", "terms.tbx", "--target-lang", "fr")
    assert (done.returncode, done.stdout) == (2, "")
    assert "terms.tbx: no entry has terms in both en and fr; its languages are en, de" in done.stderr


def test_one_domain_is_shown(redraft, write):
    write("terms.csv", "en,de,domain\nkey,Taste,IT\nkey,Tonart,Music\n")
    done = redraft("glossary", "show", "terms.csv", "--domain", "music")
    assert [line.split() for line in done.stdout.splitlines()[1:]] == [["key", "Tonart", "preferred", "Music"]]
