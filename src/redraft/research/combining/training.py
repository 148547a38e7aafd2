"""Combining finished models, and tuning their weights, or a phrase-based model's, for TER."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from redraft.core.entries import Entry
from redraft.core.errors import InputError
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.writing import staged_folder
from redraft.learning.corpus.induction import induce_dictionary
from redraft.learning.evaluation.scores import edits_needed
from redraft.learning.training.cards import write_card
from redraft.learning.training.encoding import prepared
from redraft.learning.training.ensembles import check_members, write_combination
from redraft.learning.training.observing import Observer
from redraft.learning.training.tuning import Judgement, settle_bonus
from redraft.models.folder import find_folder
from redraft.models.kinds import load_model
from redraft.models.scheduling import side_by_side
from redraft.models.seq2seq.moses import MosesPair
from redraft.research.combining.mert import Mert, Option, Vector
from redraft.research.combining.model import Combination
from redraft.research.phrase_based.model import PhraseModel
from redraft.terms.matching import matcher_for

_BEAM = 4


def combine(
    models: Sequence[str], out: Path, dev: Sequence[Example], rounds: int, observer: Observer, has_penalty: bool = True
) -> Judgement | None:
    """The folder holds a copy of each member. Without dev data they weigh the same."""
    names = [re.sub(r"[^\w.+-]", "_", f"{at}-{Path(model).resolve().name}") for at, model in enumerate(models, start=1)]
    members = dict(zip(names, map(find_folder, models), strict=True))
    if within := next((member for member in members.values() if out.resolve().is_relative_to(member.resolve())), None):
        raise InputError(out, f"is inside the member {within}; choose another --out")
    check_members(list(members.values()))
    with staged_folder(out) as folder:
        config, fact = write_combination(folder, members, _BEAM)
        judgement = None
        if not has_penalty:
            config = config.changed(keep_bonus=0)
            config.write(folder)
        if dev:
            # Under a high bonus, tuning would see no candidate but the draft.
            config.changed(keep_bonus=min(config.keep_bonus, 1)).write(folder)
            dictionary = induce_dictionary(dev, matcher_for(config.languages))
            judgement = weigh(folder, dev, rounds, observer, dictionary, has_penalty)
        write_card(folder, config.languages, [fact], {}, judgement)
    return judgement


def weigh(
    folder: Path,
    dev: Sequence[Example],
    rounds: int,
    observer: Observer,
    dictionary: Sequence[Entry],
    has_penalty: bool = True,
) -> Judgement:
    """Write the tuned weights into the folder's config. Many weights flatter their own data, so a third only judges."""
    model = load_model(folder)
    assert isinstance(model, Combination | PhraseModel)
    untuned, judging = model.config, dev[::3]
    tuning = [example for number, example in enumerate(dev) if number % 3]
    matcher, moses = matcher_for(untuned.languages), MosesPair.read(folder, untuned)
    segments = [prepared(example, matcher, moses) for example in tuning]

    def decode(weights: Vector) -> Iterator[list[Option]]:
        model.config = untuned.weighted(weights)
        editor = model.bare_editor(model.config)
        found = side_by_side(lambda segment: editor.options(*segment[:-1]), segments)
        for _, options in zip(observer.tuning(tuning), found, strict=True):
            yield options

    errors = cache(lambda number, text: edits_needed(text, segments[number][-1]))
    mert = Mert(decode, errors, len(untuned.weights), tunes_all=has_penalty)
    config = untuned.weighted(mert.run(np.array(untuned.all_weights), rounds))
    config.write(folder)
    named = config.weights | config.model_dump(include={"length_bonus", "penalty", "keep_bonus"})
    observer.note("Weights: " + ", ".join(f"{name} {weight:.2f}" for name, weight in named.items()))
    return settle_bonus(folder, observer.tuning(judging), [config.keep_bonus], dictionary)
