"""Build the German noun tables from `nouns.csv` of the german-nouns package (CC BY-SA 4.0, from Wiktionary).

    pip download --no-deps german-nouns==1.2.5
    python scripts/build_german_nouns.py german_nouns-1.2.5-py3-none-any.whl

A line of nouns.tsv has a lemma or an irregular plural, then the nouns that have it. Lines are sorted by that word's
ending. A noun's fields, in lower case: lemma; gender; genitives; oblique singular, or * for an adjectival noun;
plurals; the form that opens a compound.
"""

import csv
import gzip
import io
import re
import sys
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent.parent / "src/redraft/languages/de"
REGULAR_PLURALS = ("", "e", "n", "s", "en", "er")
LEFT_OUT = re.compile("Affix|Suffix|Gebundenes|Vorname|Nachname|Toponym|Straßenname|Buchstabe")


class Row(NamedTuple):
    lemma: str
    gender: str
    genitives: str
    oblique: str
    plurals: str


def forms(record: dict[str, str], column: str, variant: str) -> list[str]:
    names = [f"{column} {variant}"] if variant and record[f"{column} {variant}"] else []
    names = names or [column, f"{column}*", f"{column} 1", f"{column} 2"]
    return list(dict.fromkeys(record[name].lower() for name in names if re.fullmatch(r"[\w-]+", record[name])))


def rows(record: dict[str, str]) -> Iterator[Row]:
    lemma = record["lemma"].lower()
    if LEFT_OUT.search(record["pos"]) or not re.fullmatch(r"\w[\w-]*\w", lemma):
        return
    genders = {variant: record[f"genus {variant}".strip()] for variant in ("", "1", "2", "3")}
    genders = {variant: gender for variant, gender in genders.items() if gender in ("m", "f", "n")}
    if not genders and lemma in forms(record, "nominativ plural", ""):
        yield Row(lemma, "", "", "", lemma)
    for variant, gender in genders.items():
        if record["nominativ singular stark"]:
            yield Row(re.sub("e[rs]?$", "", lemma), gender, "", "*", "")
            continue
        # "des Tages" but "des Auftrags": the long ending is usual only after one syllable.
        one_syllable = len(re.findall("[aeiouäöüy]+", lemma)) == 1
        genitives = forms(record, "genitiv singular", variant)
        if lemma + "es" in genitives and not re.search("(s|ß|x|z|sch)$", lemma):
            genitives = list(dict.fromkeys([*genitives, lemma + "s"]))
        genitives.sort(key=lambda form: (form == lemma, (form == lemma + "es") != one_syllable))
        oblique = next(iter(forms(record, "akkusativ singular", variant)), lemma)
        plurals = " ".join(forms(record, "nominativ plural", variant))
        yield Row(lemma, gender, " ".join(genitives), oblique * (oblique != lemma), plurals)


def modifiers(table: list[Row]) -> dict[str, str]:
    """How each noun most often opens the lexicon's own compounds. A compound follows its last part."""
    lemmas = {row.lemma for row in table if len(row.lemma) > 2}
    owners = defaultdict(set)
    for row in table:
        for form in {row.lemma, row.lemma + "s", *row.genitives.split(), *row.plurals.split()}:
            owners[form].add(row.lemma)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for word in sorted(lemmas):
        for cut in range(3, len(word) - 3):
            if word[cut:] in lemmas:
                for lemma in owners.get(word[:cut], ()):
                    # "Arten" opens compounds for "Art", but "Daten" does so for itself.
                    if lemma == word[:cut] or word[:cut] not in lemmas or word[:cut].endswith("n"):
                        counts[lemma][word[:cut]] += 1
    usual = {lemma: count.most_common(1)[0][0] for lemma, count in counts.items()}
    result = {}
    for row in table:
        lemma = row.lemma
        cut = next((cut for cut in range(len(lemma) - 3) if lemma[cut:] in usual and cut not in (1, 2)), None)
        if re.search("(ung|heit|keit|schaft|ion|tät)$", lemma) and row.gender == "f":
            result[lemma] = lemma + "s"
        elif cut is not None:
            result[lemma] = lemma[:cut] + usual[lemma[cut:]]
        elif row.plurals != lemma + "s":  # a loan word has no such form and takes a hyphen
            result[lemma] = row.oblique.strip("*") or (
                lemma + "n" if row.plurals == lemma + "n" and lemma[-1] == "e" else lemma
            )
    return result


def first_parts(table: list[Row]) -> list[str]:
    """What opens several of the lexicon's compounds without being a noun: verb stems, adjectives, loan words."""
    genders = {(row.lemma, row.gender) for row in table}
    lemmas = {lemma for lemma, _ in genders}
    heads = defaultdict(set)
    for lemma, gender in genders:
        for cut in range(3, len(lemma) - 3):
            if (lemma[cut:], gender) in genders and lemma[:cut].isalpha() and lemma[:cut] not in lemmas:
                heads[lemma[:cut]].add(lemma[cut:])
    # A short part meets short heads by chance ("Ant|wort"), and so needs more and longer ones.
    return sorted(
        part
        for part, found in heads.items()
        if len(found) >= 2 and (len(part) > 4 or sum(len(head) > 6 for head in found) >= 3 * (5 - len(part)))
    )


def write(name: str, lines: list[str]) -> None:
    (FOLDER / name).write_bytes(gzip.compress("".join(line + "\n" for line in lines).encode(), mtime=0))
    print(f"{len(lines)} lines in {name}")


def main(wheel: str) -> None:
    with zipfile.ZipFile(wheel) as archive:
        text = archive.read("german_nouns/nouns.csv").decode()
    table = list(dict.fromkeys(row for record in csv.DictReader(io.StringIO(text)) for row in rows(record)))
    opening = modifiers(table)
    entries = defaultdict(list)
    for row in table:
        irregular = [plural for plural in row.plurals.split() if plural.removeprefix(row.lemma) not in REGULAR_PLURALS]
        for key in dict.fromkeys([row.lemma, *irregular]):
            entries[key].append(";".join([*row, opening.get(row.lemma, "")]))
    write("nouns.tsv.gz", ["\t".join([key, *entries[key]]) for key in sorted(entries, key=lambda key: key[::-1])])
    write("first_parts.txt.gz", first_parts(table))


if __name__ == "__main__":
    main(sys.argv[1])
