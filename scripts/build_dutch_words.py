"""Build the table of Dutch nouns, adjectives and verbs.

    apt-get download hunspell-nl wdutch dict-freedict-nld-{bul,ell,fin,ind,ita,lat,lit,pol,por,rus,spa,swe}
    for package in *.deb; do dpkg -x $package unpacked; done
    python scripts/build_dutch_words.py unpacked TEXT... nl_*.conllu.gz

OpenTaal's lists give the words and confirm their forms. WikDict's dictionaries add parts of speech. Genders and the
usual plurals are counted in WikDict's definitions, in the treebanks of Universal Dependencies, and in each TEXT: JSON
Lines with Dutch in `reference`, here LibreOffice's help. languages/nl/lexicon.py describes the table.
"""

import lzma
import sys
from collections import defaultdict
from pathlib import Path

from dutch.nouns import nouns_of
from dutch.sources import Sources
from dutch.verbs import verbs_of

from redraft.languages.endings import ending_between
from redraft.languages.nl.spelling import with_e

TABLE = Path(__file__).parent.parent / "src/redraft/languages/nl/words.txt.xz"


def adjective_labels(sources: Sources, participles: set[str]) -> dict[str, str]:
    labels = {}
    for word in sorted(sources.adjectives - participles):
        is_invariable = word.endswith("e") or (word.endswith("en") and word[-3] not in "aeiou")
        forms = [] if is_invariable else [form for form in with_e(word) if form in sources.words]
        if forms or word in sources.headwords["adj"]:
            labels[word] = f"adjective {ending_between(word, forms[0] if forms else word)}"
    return labels


def main(unpacked: str, *texts: str) -> None:
    sources = Sources(Path(unpacked), [Path(text) for text in texts])
    verbs, table = verbs_of(sources), defaultdict(list)
    for word, label in adjective_labels(sources, {verb.particle + verb.participle for verb in verbs}).items():
        table[label].append(word)
    for word, (gender, plurals, link) in nouns_of(sources, verbs).items():
        endings = " ".join(ending_between(word, plural) for plural in plurals)
        table[f"noun {gender or '?'} {'?' if link is None else ending_between(word, link)} {endings}".strip()].append(
            word
        )
    particles = defaultdict(list)
    for verb in verbs:
        particles[",".join(verb[:6])].append(verb.particle or "-")
    for forms, own in particles.items():
        table["verb"].append(f"{forms},{'/'.join(sorted(own))}")
    text = "".join(f"{label}: {' '.join(sorted(words))}\n" for label, words in sorted(table.items()))
    TABLE.write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    main(*sys.argv[1:])
