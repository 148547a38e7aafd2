"""What a training run is asked to do, and whom it tells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from redraft.formats.language_choice import ANY_PAIR, Wanted, assumed
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.learning.corpus.reading import Corpus, open_corpus
from redraft.learning.training.base import AUTO, base_for, languages_of
from redraft.learning.training.data import PRETRAINING, REAL, SYNTHETIC
from redraft.learning.training.recipe import Recipe


@dataclass(frozen=True, slots=True)
class Job:
    """The options of `redraft train`. `time_budget` is in seconds."""

    data: Path
    out: Path
    recipes: Sequence[str] = ()
    base: str | None = None
    max_steps: int | None = None
    time_budget: float | None = None
    reviewed: Path | None = None
    dev: Path | None = None
    pretrain: Path | None = None
    synthetic: Path | None = None
    dictionaries: Sequence[Path] = ()
    wanted: Wanted = ANY_PAIR
    options: ReadOptions = NO_OPTIONS
    mt_origins: Sequence[str] = ()

    @property
    def data_fact(self) -> str:
        """For the model card, without the paths of this machine."""
        names = (path.resolve().name for path in (self.pretrain, self.synthetic, self.data) if path)
        return f"Data: `{'`, `'.join(names)}`, whose licence applies."

    def open(self) -> tuple[Recipe, dict[str, Corpus], Corpus | None]:
        """The recipe with its base and languages settled, the corpora by role, and the dev data if it is separate.

        The languages come from the first that states them: the options, the recipe, the data, or the base.
        """
        recipe = Recipe.read(*self.recipes)
        base = self.base or recipe.base
        source, target = self.wanted
        wanted = Wanted(source or recipe.stated("source_lang"), target or recipe.stated("target_lang"))
        opened = partial(open_corpus, options=self.options, mt_origins=self.mt_origins)
        corpora = {REAL: opened(self.data, wanted, reviewed=self.reviewed)}
        known = corpora[REAL].languages or languages_of(base) or assumed(wanted)
        wanted = Wanted(wanted.source or known.source, wanted.target or known.target)
        for role, path in ((SYNTHETIC, self.synthetic), (PRETRAINING, self.pretrain)):
            if path:
                corpora[role] = opened(path, wanted)
        settled = {"source_lang": wanted.source, "target_lang": wanted.target}
        settled["base"] = base_for(assumed(wanted)) if base == AUTO else base
        dev = opened(self.dev, wanted) if self.dev else None
        return recipe.model_copy(update=settled), corpora, dev
