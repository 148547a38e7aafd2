"""Tuning all weights of a combination or a phrase-based model for TER, and judging the result."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from redraft.decoding.mert import Mert, Vector
from redraft.decoding.protocols import Hint, Option
from redraft.editing.hints import hints_of
from redraft.formats.jsonl import Example, write_object
from redraft.metrics.scores import edits_needed
from redraft.runtime.config import CONFIG_FILE
from redraft.runtime.models import AnyModel, load_model
from redraft.runtime.post_editors import weighing_editor
from redraft.runtime.scheduling import side_by_side
from redraft.terminology.languages import matcher_for
from redraft.training.observing import Observer
from redraft.training.tuning import Judgement, tune


def weigh(folder: Path, dev: Sequence[Example], rounds: int, observer: Observer) -> Judgement:
    """Write the tuned weights into the folder's config. Many weights flatter their own data, so a third only judges."""
    model = load_model(folder)
    untuned, judging = model.config, dev[::3]
    tuning = [example for number, example in enumerate(dev) if number % 3]
    segments = list(_prepared(model, tuning))

    def decode(weights: Vector) -> Iterator[list[Option]]:
        model.config = untuned.weighted(weights)
        editor = weighing_editor(model, model.config)
        found = side_by_side(lambda segment: editor.options(*segment[:-1]), segments)
        for _, options in zip(observer.tuning(tuning), found, strict=True):
            yield options

    errors = cache(lambda number, text: edits_needed(text, segments[number][-1]))
    config = untuned.weighted(Mert(decode, errors, len(untuned.weights)).run(np.array(untuned.all_weights), rounds))
    write_object(folder / CONFIG_FILE, config.model_dump())
    named = config.weights | config.model_dump(include={"length_bonus", "penalty", "keep_bonus"})
    observer.note("Weights: " + ", ".join(f"{name} {weight:.2f}" for name, weight in named.items()))
    return tune(folder, observer.tuning(judging), [config.keep_bonus])


def _prepared(model: AnyModel, examples: Sequence[Example]) -> Iterator[tuple[str, list[Hint], str, str]]:
    """Source, hints, draft and reference, as the model reads and writes them."""
    matcher, moses = matcher_for(model.config.languages), None
    if model.config.preparation.moses:
        from redraft.runtime.moses import MosesPair

        moses = MosesPair.read(model.folder, model.config.languages)
    for example in examples:
        source, texts = (example.source, hints_of(example, matcher)), (example.draft or "", example.reference)
        draft, reference = map(moses.target.prepared, texts) if moses else texts
        yield *(moses.prepared_source(*source) if moses else source), draft, reference
