"""Reading the word lists, dictionaries and texts."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from redraft.languages.word_lists import read_lists

WORD = re.compile(r"[a-zà-ÿ]+(?:-[a-zà-ÿ]+)?")
HEADWORD = re.compile(r"(\S+) /.*<(\w+)>$")
OWN = read_lists(Path(__file__).with_name("irregular.txt")) | read_lists(Path(__file__).with_name("genders.txt"))


class Sources:
    def __init__(self, unpacked: Path, texts: list[Path]) -> None:
        share = unpacked / "usr/share"
        self.words = set(_lines(share / "dict/dutch"))
        self.flags: dict[str, set[str]] = defaultdict(set)
        for line in _lines(share / "hunspell/nl.dic"):
            word, _, flags = line.partition("/")
            if WORD.fullmatch(word) and "Fw" not in flags and "Cx" not in flags:
                self.flags[word].update(re.findall("..", flags))
        self.words.update(self.flags)
        rules = (line.split() for line in _lines(share / "hunspell/nl.aff") if line.startswith("SFX Z"))
        self._plural_rules = defaultdict(list)
        for _, flag, cut, added, condition, *_ in (rule for rule in rules if len(rule) > 4):
            self._plural_rules[flag].append((cut.strip("0"), added.split("/")[0], re.compile(condition + "$")))

        self.headwords: dict[str, set[str]] = defaultdict(set)
        self.tagged_genders: Counter[tuple[str, str]] = Counter()
        lines = {line for path in share.glob("dictd/*.dict.dz") for line in self._definitions(path)}
        for path in texts:
            is_treebank = path.name.endswith(".conllu.gz")
            lines.update(
                self._treebank(path) if is_treebank else (json.loads(row)["reference"] for row in _lines(path))
            )
        tokens = (re.findall(r"[\w'-]+|\S", line.lower()) for line in sorted(lines))
        self.sentences = [words for words in tokens if sum(word in self.words for word in words) > 0.65 * len(words)]
        self.counts = Counter(word for words in self.sentences for word in words)
        self.pairs = Counter(pair for words in self.sentences for pair in pairwise(words) if "te" in pair)
        self.adjectives = self.headwords["adj"] | self.flagged("Aa", "Ab", "Al", "Am", "An", "Ao", "Ar", "As")

    def flagged(self, *flags: str) -> set[str]:
        return {word for word, own in self.flags.items() if not own.isdisjoint(flags)}

    def flagged_plurals(self, word: str) -> list[str]:
        rules = (rule for flag in sorted(self.flags.get(word, ())) for rule in self._plural_rules.get(flag, ()))
        forms = (
            word.removesuffix(cut) + added for cut, added, test in rules if word.endswith(cut) and test.search(word)
        )
        return [form for form in dict.fromkeys(forms) if not form.endswith("-")]

    def _definitions(self, path: Path) -> Iterator[str]:
        for line in _lines(path):
            if not (headword := HEADWORD.match(line)):
                yield re.sub(r"^\d+\. ", "", line)
            elif WORD.fullmatch(headword[1]) and headword[1] in self.words:
                self.headwords[headword[2]].add(headword[1])

    def _treebank(self, path: Path) -> Iterator[str]:
        for line in _lines(path):
            fields = line.split("\t")
            if line.startswith("# text = "):
                yield line.removeprefix("# text = ")
            elif len(fields) > 5 and fields[3] == "NOUN" and (gender := re.search(r"Gender=(Com|Neut)\|", fields[5])):
                self.tagged_genders[fields[1].lower(), gender[1][0].lower()] += 1


def _lines(path: Path) -> list[str]:
    content = gzip.decompress(path.read_bytes()) if path.suffix in (".gz", ".dz") else path.read_bytes()
    return content.decode().replace("ĳ", "ij").replace("’", "'").strip("\n").split("\n")
