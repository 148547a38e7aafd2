"""Combining finished models, and tuning their weights."""

import re
from collections.abc import Sequence
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.writing import staged_folder
from redraft.learning.training.cards import write_card
from redraft.learning.training.ensembles import write_combination
from redraft.learning.training.observing import Observer
from redraft.learning.training.tuning import Judgement
from redraft.models.folder import find_folder
from redraft.research.combining.weighing import weigh

_BEAM = 4


def combine(
    models: Sequence[str], out: Path, dev: Sequence[Example], rounds: int, observer: Observer
) -> Judgement | None:
    """The folder holds a copy of each member. Without dev data they weigh the same."""
    names = [re.sub(r"[^\w.+-]", "_", f"{at}-{Path(model).resolve().name}") for at, model in enumerate(models, start=1)]
    members = dict(zip(names, map(find_folder, models), strict=True))
    if within := next((member for member in members.values() if out.resolve().is_relative_to(member.resolve())), None):
        raise InputError(out, f"is inside the member {within}; choose another --out")
    with staged_folder(out) as folder:
        config, fact = write_combination(folder, members, _BEAM)
        judgement = None
        if dev:
            # Under a high bonus, tuning would see no candidate but the draft.
            config.changed(keep_bonus=min(config.keep_bonus, 1)).write(folder)
            judgement = weigh(folder, dev, rounds, observer)
        write_card(folder, config.languages, [fact], {}, judgement)
    return judgement
