"""Two checks of each grammar that need no labels: python benchmarks/agreement.py DATA

In the treebanks' held-out sentences, each noun that has agreeing words is swapped for one of another gender.
- Swapped back, the sentence must return.
- The other words that change must be those that the tree ties to the noun, or stand directly before one of them.
"""

import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

from redraft import Entry
from redraft.core.ports import Site
from redraft.core.spans import Span, apply_changes, right_to_left
from redraft.core.trees import split_words
from redraft.editing.loading import encoder_models
from redraft.languages.lookup import language_for
from redraft.learning.encoder.treebanks import read_treebanks

LANGUAGES = ("de", "es", "fr", "it", "nl", "pl", "pt", "ru")
SWAPS = 200


def nouns(sentence):
    """Each with its index, lemma and gender, and the indices of the words that agree with it."""
    lemmas = {span: word.lemma for span, word in zip(sentence.spans, sentence.tree.words, strict=True)}
    labels = sentence.labels()
    for index, (word, (features, _, _)) in enumerate(zip(split_words(sentence.text), labels, strict=True)):
        followers = [at for at, other in enumerate(labels) if other.agrees_with == index]
        if features["Pos"] == "NOUN" and "Gender" in features and followers and lemmas.get(word.span, "").isalpha():
            lemma = lemmas[word.span].title() if sentence.language == "de" else lemmas[word.span]
            yield index, lemma, features["Gender"], followers


def swapped(grammar, text, span, lemma):
    """The changes of the least doubtful repair, from right to left, or None."""
    if not (repairs := grammar.repairs(Entry("term", lemma, pos="noun"), text, Site(span))):
        return None
    repair = min(repairs, key=lambda repair: repair.penalty)
    chosen = [min(choice, key=lambda option: option.penalty) for choice in repair.choices]
    return right_to_left({change for one in (repair, *chosen) for change in one.changes})


def outcome(grammar, sentence, noun, new_lemma):
    index, lemma, _, followers = noun
    words = split_words(sentence.text)
    span = words[index].span
    if (there := swapped(grammar, sentence.text, span, new_lemma)) is None:
        return ["declined"]
    text = apply_changes(sentence.text, there)
    for change in there:
        span = change.follow(span)
    back = swapped(grammar, text, Span(span.start, span.start + len(span.of(text).rstrip())), lemma)
    allowed = {at - step for at in (index, *followers) for step in (0, 1)}
    changed = {at for at, word in enumerate(words) if any(change.span.overlaps(word.span) for change in there)}
    returns = back is not None and apply_changes(text, back) == sentence.text
    return ["made", *["returns"] * returns, *["follows the tree"] * (changed <= allowed)]


def main(data):
    cases = defaultdict(list)
    for sentence in read_treebanks(data / "treebanks"):
        if sentence.is_held_out and sentence.language in LANGUAGES:
            cases[sentence.language] += [(sentence, noun) for noun in nouns(sentence)]
    for code, own in sorted(cases.items()):
        grammar, chance, counts = language_for(code).grammar(encoder_models().analyser), random.Random(1), Counter()
        for sentence, noun in chance.sample(own, min(SWAPS, len(own))):
            others = [lemma for _, (_, lemma, gender, _) in own if gender != noun[2]]
            counts.update(outcome(grammar, sentence, noun, chance.choice(others)))
        shares = ", ".join(f"{name} {counts[name] / counts['made']:.0%}" for name in ("returns", "follows the tree"))
        print(f"{code}: {counts['made']} swaps made, {counts['declined']} declined; {shares}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
