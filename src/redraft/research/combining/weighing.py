"""Tuning all weights of a combination or a phrase-based model for TER, and judging the result."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from redraft.core.ports import Hint
from redraft.editing.hints import hints_of
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.evaluation.scores import edits_needed
from redraft.learning.training.observing import Observer
from redraft.learning.training.tuning import Judgement, tune
from redraft.models.kinds import LoadedModel, load_model
from redraft.models.scheduling import side_by_side
from redraft.models.seq2seq.moses import MosesPair
from redraft.research.combining.mert import Mert, Option, Vector
from redraft.research.combining.model import Combination
from redraft.research.phrase_based.model import PhraseModel
from redraft.terms.matching import matcher_for


def weigh(folder: Path, dev: Sequence[Example], rounds: int, observer: Observer) -> Judgement:
    """Write the tuned weights into the folder's config. Many weights flatter their own data, so a third only judges."""
    model = load_model(folder)
    assert isinstance(model, Combination | PhraseModel)
    untuned, judging = model.config, dev[::3]
    tuning = [example for number, example in enumerate(dev) if number % 3]
    segments = list(_prepared(model, tuning))

    def decode(weights: Vector) -> Iterator[list[Option]]:
        model.config = untuned.weighted(weights)
        editor = model.bare_editor(model.config)
        found = side_by_side(lambda segment: editor.options(*segment[:-1]), segments)
        for _, options in zip(observer.tuning(tuning), found, strict=True):
            yield options

    errors = cache(lambda number, text: edits_needed(text, segments[number][-1]))
    config = untuned.weighted(Mert(decode, errors, len(untuned.weights)).run(np.array(untuned.all_weights), rounds))
    config.write(folder)
    named = config.weights | config.model_dump(include={"length_bonus", "penalty", "keep_bonus"})
    observer.note("Weights: " + ", ".join(f"{name} {weight:.2f}" for name, weight in named.items()))
    return tune(folder, observer.tuning(judging), [config.keep_bonus])


def _prepared(model: LoadedModel, examples: Sequence[Example]) -> Iterator[tuple[str, list[Hint], str, str]]:
    """Source, hints, draft and reference, as the model reads and writes them."""
    matcher, moses = matcher_for(model.config.languages), MosesPair.read(model.folder, model.config)
    for example in examples:
        source, texts = (example.source, hints_of(example, matcher)), (example.draft or "", example.reference)
        draft, reference = map(moses.target.prepared, texts) if moses else texts
        yield *(moses.prepared_source(*source) if moses else source), draft, reference
