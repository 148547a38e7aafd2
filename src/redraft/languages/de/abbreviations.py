"""German words that are written short: abbreviations, which end in a dot, and the symbols of units."""

import re

# Each with the noun that it stands for, which has its gender.
NOUNS = dict(
    pair.split("=")
    for pair in (
        "abb=abbildung abs=absatz abschn=abschnitt abt=abteilung adr=adresse anh=anhang anm=anmerkung anz=anzahl "
        "aufl=auflage bd=band bez=bezeichnung bsp=beispiel einst=einstellung kap=kapitel konf=konfiguration "
        "min=minute mio=million mrd=milliarde nr=nummer pos=position sek=sekunde std=stunde stk=stück str=straße "
        "tel=telefon verz=verzeichnis ziff=ziffer"
    ).split()
)
# These are words of their own too, unless a number follows.
BEFORE_NUMBERS = {"art": "artikel", "tab": "tabelle", "s": "seite"}
OTHERS = "allg autom bspw bzgl bzw ca etc evtl exkl ggf inkl max sog usw vgl zzgl".split()

_SYMBOL = re.compile(r"[^aeiouäöüy\W\d]{1,4}|bar|mbar|psi|mol|cal|kcal|oz|dpi|ppi|bit|rad|lux|min|ha|\w{1,4}/\w{1,3}")
# After a number these stay in the singular: "drei Liter", but "drei Stunden".
_MEASURES = re.compile(
    r"(?:kilo|milli|zenti|mega|giga|tera|quadrat|kubik)?"
    r"(?:meter|liter|gramm|byte|bit|volt|watt|ampere|ohm|hertz|grad|prozent|zoll|fuß|pfund|kilo|euro|cent|dollar|stück"
    r"|pixel|punkt|bar|paar|blatt|mal)"
)


def full_noun(abbreviation: str) -> str | None:
    """For a lower-case word with its dot. It may end a compound: "art.-nr." gives "nummer"."""
    short = abbreviation.removesuffix(".").rpartition("-")[2]
    return (NOUNS | BEFORE_NUMBERS).get(short) if abbreviation.endswith(".") else None


def is_symbol(word: str) -> bool:
    return word.islower() and bool(_SYMBOL.fullmatch(word))


def is_measure(noun: str) -> bool:
    return bool(_MEASURES.fullmatch(noun))
