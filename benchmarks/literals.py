"""Flags and commands that editing changes in a catalogue of git: python benchmarks/literals.py git.po [--every N]

`msgunfmt /usr/share/locale/de/LC_MESSAGES/git.mo -o git.po` makes the catalogue. Every repair is made, however
doubtful. What counts as code here is told by patterns of its own, and not by redraft's.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from babel.messages.pofile import read_po

from redraft import Editor, Entry, Segment

NOUNS = """
branch=Zweig commit=Revision tag=Marke remote=Gegenstelle merge=Zusammenführung file=Dokument index=Register
repository=Projektarchiv directory=Ordner path=Pfadangabe option=Schalter command=Kommando object=Gegenstand
patch=Korrektur stash=Ablage submodule=Untermodul worktree=Arbeitsbaum tree=Baum reference=Verweis message=Mitteilung
change=Eingriff conflict=Widerspruch hook=Einschub pack=Bündel bundle=Paket log=Protokoll status=Zustand
author=Verfasser config=Einstellung diff=Unterschied note=Anmerkung head=Spitze upstream=Ursprung format=Form
filter=Sieb
"""
VERBS = """
commit=eintragen merge=zusammenführen fetch=abholen push=hochladen pull=herunterladen clone=duplizieren
rebase=umpflanzen abort=beenden skip=auslassen add=ergänzen delete=tilgen update=auffrischen reset=zurückstellen
"""
GLOSSARY = [Entry(*pair.split("="), pos) for pos, pairs in (("noun", NOUNS), ("verb", VERBS)) for pair in pairs.split()]

FLAG = re.compile(r"(?<![\w\"'>)])--?[a-z][\w-]*")
COMMAND = re.compile(r"\b(?:git|scalar)(?:[ -][a-z][a-z-]*\b)+")
KEY_OR_QUOTATION = re.compile(r"\b[a-z]+(?:\.[a-zA-Z]+)+|(?<=['\"`])[a-z][^'\"`\n]*(?=['\"`])|\b[A-Z_]{4,}\b")


def code_in(draft, source):
    """Each flag, and the commands, keys, keywords and quotations that the source has too."""
    found = FLAG.findall(draft) + [text for text in KEY_OR_QUOTATION.findall(draft) if text in source]
    for command in COMMAND.findall(draft):
        while command and command not in source:
            command = command.rpartition(" ")[0]
        found += [command] * bool(command)
    return Counter(found)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogue", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth segment with code")
    arguments = parser.parse_args()
    with arguments.catalogue.open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    pairs = (zip(one.id, one.string, strict=False) if one.pluralizable else [(one.id, one.string)] for one in messages)
    segments = [Segment(source, draft) for forms in pairs for source, draft in forms if code_in(draft, source)]
    segments = segments[:: arguments.every]
    edited = harmed = 0
    for segment, result in zip(segments, Editor.load().edit_many(segments, GLOSSARY, min_confidence=0), strict=True):
        edited += result.changed
        code = code_in(segment.draft, segment.source)
        if lost := [text for text in code if result.output.count(text) < segment.draft.count(text)]:
            harmed += 1
            print(f"{lost}\n  {segment.source!r}\n  {segment.draft!r}\n  {result.output!r}")
    print(f"{len(GLOSSARY)} entries; {len(segments)} segments with code, {edited} edited, {harmed} with code changed")


if __name__ == "__main__":
    main()
