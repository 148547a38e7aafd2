"""Build the table of English nouns, verbs, adjectives and adverbs from that of LemmInflect (MIT).

    pip download --no-deps lemminflect==0.2.3
    python scripts/build_english_words.py lemminflect-0.2.3-py3-none-any.whl

languages/en/lexicon.py describes the table.
"""

import gzip
import lzma
import re
import sys
import zipfile
from collections import defaultdict
from pathlib import Path

from redraft.languages.endings import ending_between

TABLE = Path(__file__).parent.parent / "src/redraft/languages/en/words.txt.xz"
WORD = re.compile("[a-z]+")
# Forms that the source lacks, or does not have first.
CORRECTIONS = """
person,noun,people/persons honorarium,noun,honoraria/honorariums medium,noun,media/mediums fish,noun,fish/fishes
appendix,noun,appendices/appendixes matrix,noun,matrices/matrixes vertex,noun,vertices/vertexes die,noun,dies/dice
aircraft,noun,aircraft child,noun,children penny,noun,pennies/pence antenna,noun,antennas/antennae datum,noun,data
curriculum,noun,curricula/curriculums app,noun,apps program,verb,programmed,,programming,programs
fit,verb,fitted/fit,,fitting,fits learn,verb,learned/learnt,,learning,learns get,verb,got,got/gotten,getting,gets
be,verb,was/were,been,being,is/are/am have,verb,had,,having,has do,verb,did,done,doing,does
input,verb,input/inputted,,inputting,inputs output,verb,output/outputted,,outputting,outputs
quit,verb,quit,,quitting,quits show,verb,showed,shown,showing,shows light,verb,lit/lighted,,lighting,lights
bad,adj,worse,worst far,adj,further/farther,furthest/farthest common,adj,, real,adj,, correct,adj,, secure,adj,,
""".split()
# The source takes "logged-in" for the past of "login".
NO_VERBS = re.compile(r".*,verb,[^,/]*[- ]")


def main(wheel: str) -> None:
    rows = gzip.decompress(zipfile.ZipFile(wheel).read("lemminflect/resources/infl_lu.csv.gz")).decode().splitlines()
    labels = {}
    for lemma, pos, *columns in (row.split(",") for row in [*rows, *CORRECTIONS] if not NO_VERBS.match(row)):
        if WORD.fullmatch(lemma) and pos in ("noun", "verb", "adj", "adv"):
            if pos == "verb":
                columns[1] = columns[1] or columns[0]
            forms = ([form for form in column.split("/") if WORD.fullmatch(form)] for column in columns)
            endings = ("/".join(ending_between(lemma, form) for form in own) or "-" for own in forms)
            labels[lemma, pos] = " ".join([pos, *endings])
    table = defaultdict(list)
    for (lemma, _), label in labels.items():
        table[label].append(lemma)
    text = "".join(f"{label}: {' '.join(sorted(words))}\n" for label, words in sorted(table.items()))
    TABLE.write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    main(sys.argv[1])
