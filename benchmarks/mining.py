"""The dictionaries that training can make from its data alone, compared by the terms that they mark.

python benchmarks/mining.py DATA DING [SENTENCES]

DING is the dictionary of Debian's trans-de-en. A marked term is right if that or Wiktionary has its pair, by stems.
"""

import sys
import time
from itertools import islice
from pathlib import Path

from redraft.core.language_tags import DEFAULT_PAIR
from redraft.formats.language_choice import Wanted
from redraft.learning.corpus.dictionaries import read_dictionaries
from redraft.learning.corpus.induction import discover_dictionary, induce_dictionary
from redraft.learning.corpus.mining import StemMiner
from redraft.learning.corpus.reading import cleaned, open_corpus
from redraft.terms.matching import matcher_for


def main(data, ding, size=3000):
    matcher = matcher_for(DEFAULT_PAIR)
    judge = StemMiner(read_dictionaries([ding, data / "lexicon/wiktionary-en-de.tsv"]), matcher)
    for name in ("mlqe-pe", "wmt-nmt"):
        examples = list(islice(cleaned(open_corpus(data / "ape" / name, Wanted()).train), size))
        for make in (induce_dictionary, discover_dictionary):
            began = time.process_time()
            dictionary = make(examples, matcher)
            seconds, miner = time.process_time() - began, StemMiner(dictionary, matcher)
            marked = [pair.entry for one in examples for pair in miner.pairs(one.source, one.reference)]
            judged = [
                judge.target.of(entry.target) in map(judge.target.of, listed)
                for entry in marked
                if (listed := judge.translations(entry.source))
            ]
            print(
                f"{name}, {make.__name__}: {len(dictionary)} entries, {len(marked)} terms marked, "
                f"{100 * sum(judged) / len(judged):.1f}% right, {seconds:.0f} CPU seconds",
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *map(int, sys.argv[3:]))
