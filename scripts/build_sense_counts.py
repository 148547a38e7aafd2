"""Build the table of how many senses each English word has, from WordNet 3.0.

    apt-get install wordnet-base
    python scripts/build_sense_counts.py /usr/share/wordnet

A line has a part of speech, a number of senses, and the words that have so many. Words with one sense are left out.
"""

import gzip
import sys
from collections import Counter, defaultdict
from pathlib import Path

TABLE = Path(__file__).parent.parent / "src/redraft/terms/sense_counts.txt.gz"
FILES = {"noun": "data.noun", "verb": "data.verb", "adjective": "data.adj"}


def sense_counts(path: Path) -> Counter[str]:
    """Of single words in lower case, which leaves out names."""
    counts: Counter[str] = Counter()
    for line in path.read_text(encoding="ascii").splitlines():
        if not line.startswith(" "):
            _, _, _, size, *fields = line.split()
            words = (field.partition("(")[0] for field in fields[: 2 * int(size, 16) : 2])
            counts.update(word for word in words if word.isalpha() and word.islower())
    return counts


def main(folder: Path) -> None:
    groups = defaultdict(list)
    for part_of_speech, name in FILES.items():
        for word, count in sorted(sense_counts(folder / name).items()):
            groups[part_of_speech, count].append(word)
    lines = [f"{kind} {count} {' '.join(words)}\n" for (kind, count), words in sorted(groups.items()) if count > 1]
    TABLE.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
