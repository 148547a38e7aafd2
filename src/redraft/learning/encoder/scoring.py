"""How well an encoder parses sentences that it has not seen."""

from collections import defaultdict
from collections.abc import Iterable

from redraft.core.trees import POS
from redraft.learning.encoder.treebanks import Sentence
from redraft.models.encoder.analyser import EncoderAnalyser


def parsing_scores(analyser: EncoderAnalyser, sentences: Iterable[Sentence]) -> dict[str, dict[str, float]]:
    """Percentages by language. `inflection` counts nouns, with their gender, number and case all right."""
    hits: defaultdict[str, defaultdict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for sentence in sentences:
        own = hits[sentence.language]
        for token, labels in zip(analyser.parse(sentence.text, sentence.language), sentence.labels(), strict=True):
            own["part_of_speech"].append(token.pos == labels.features[POS])
            own["head"].append(token.head == labels.head)
            names = [name for name in ("Gender", "Number", "Case") if name in labels.features]
            if labels.features[POS] == "NOUN" and names:
                own["inflection"].append(all(token.feature(name) in labels.features[name].split(",") for name in names))
            if labels.agrees_with is not None:
                own["agreement_recall"].append(token.agrees_with == labels.agrees_with)
            if token.agrees_with is not None:
                own["agreement_precision"].append(token.agrees_with == labels.agrees_with)
    return {
        language: {name: round(100 * sum(found) / len(found), 1) for name, found in sorted(own.items())}
        for language, own in sorted(hits.items())
    }
