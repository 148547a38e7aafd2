"""The experiments' models, and the systems that are scored."""

from typing import NamedTuple

from benchmarks.papers.workshop import Combination, Model
from benchmarks.wan2020.models import COMMON, START
from benchmarks.wan2020.models import MODELS as WAN_MODELS

DEV, SHORT_DEV = "plain.dev", "plain.short-dev"
PHRASE_BASED = ("phrase-based", "phrase-based-context")
ATTENTION = ("cgru", "gru-hard", "cgru-hard", "m-cgru", "m-cgru-hard")
# The ladder shows what the penalty adds, so its members get no help in keeping to the draft.
MEMBERS = {"ensemble": 4, "keep_bonus": 0, "dev_size": 50, "beam": 4}
# A first stage, which needs neither term examples nor tuning.
FIRST_STAGE = {"dev_size": 0, "term_share": 0, "translation_share": 0}


def model(recipe, data="plain.train", synthetic=None, **settings):
    return Model(recipe, None, data, settings, DEV, synthetic)


def gru(recipe, data="plain.train", **settings):
    training = {"epochs": 10, "batch_pieces": 16000, "learning_rate": 3e-3, "warmup_steps": 50, "checkpoint_steps": 500}
    decoding = {"beam": 1, "keep_bonus": [0, 0.5, 1, 2, 3], "dev_size": 300}
    return model(recipe, data, clean=False, **training | decoding | settings)


def distilled_grus(recipe):
    start = f"slides/{recipe}{START}"
    return {
        start: gru(recipe, "distilled.plain", epochs=14, batch_pieces=32000, dev_size=0),
        f"slides/{recipe}-x4": gru(recipe, epochs=2, learning_rate=1.5e-3, **MEMBERS)._replace(base=start),
    }


def pretrained_transformers(recipe):
    """The members share their first half epoch, so that a CPU can afford them."""
    start = f"slides/{recipe}{START}"
    members = model(recipe, epochs=0.15, learning_rate=5e-4, warmup_steps=10, **MEMBERS)
    return {start: model(recipe, epochs=0.5, dev_size=0), f"slides/{recipe}-x4": members._replace(base=start)}


def combinations(name, *members):
    folders = [f"slides/{member}-x4" for member in members]
    return {
        f"slides/{name}": Combination(folders, SHORT_DEV, has_penalty=False),
        f"slides/{name}+penalty": Combination(folders, SHORT_DEV),
    }


def after_round_trip(model):
    return model._replace(base=f"slides/round-trip{START}")


# In greedy search, a bonus can pull a model back to the draft halfway through a rewrite, which drops words.
SEARCH = {"beam": 4, "keep_bonus": [0, 0.25, 0.5, 0.75, 1, 1.5, 2]}
FEW = model("default", "plain.few", epochs=3, **SEARCH)
ALL_REAL = model("default", epochs=3, batch_pieces=8000, dropout=0.1, checkpoint_steps=500, **SEARCH)

MODELS = WAN_MODELS | {
    **{f"slides/{recipe}": model(recipe) for recipe in PHRASE_BASED},
    **{f"slides/{recipe}": gru(recipe) for recipe in ATTENTION},
    **distilled_grus("cgru"),
    **distilled_grus("cgru-src"),
    **combinations("grus", "cgru", "cgru-src"),
    **pretrained_transformers("monolingual"),
    **pretrained_transformers("mt"),
    **combinations("transformers", "monolingual", "mt"),
    "slides/all-grus": Combination(["slides/m-cgru-hard", "slides/cgru-hard", "slides/m-cgru"], SHORT_DEV),
    "slides/all": Combination(["pbmt/mst", "pbmt/mst-append+pretrain+ft", "pbmt/default"], SHORT_DEV),
    # A team with 1,000 post-edits. An imitator of their MT system drafts the rest of their memory.
    "slides/few": FEW,
    "slides/imitator": Model("mt", None, "plain.few-drafts", {"epochs": 3, "dev_size": 0, "beam": 1}),
    "slides/few+one-way": model("default", "plain.few", "one-way.full", epochs=1, upsample=3, **SEARCH),
    f"slides/round-trip{START}": model("default", "round-trip.n20", epochs=2, **COMMON | FIRST_STAGE),
    "slides/few+round-trip": after_round_trip(FEW),
    "slides/all-real": ALL_REAL,
    "slides/all-real+round-trip": after_round_trip(ALL_REAL),
}


class Gain(NamedTuple):
    """A model that had synthetic data, the same model `without`, and the `sets` whose statistics are shown."""

    model: str
    without: str
    sets: tuple[str, ...] = ()


GAINS = {
    "round-trip": Gain("slides/few+round-trip", "slides/few", ("round-trip.full", "round-trip.n20")),
    "round-trip, all": Gain("slides/all-real+round-trip", "slides/all-real"),
    "one-way": Gain("slides/few+one-way", "slides/few", ("one-way.full",)),
}


class System(NamedTuple):
    """A model, or its first member."""

    model: str
    first_member: bool = False


SYSTEMS = {
    **{name: System(f"slides/{name}") for name in (*PHRASE_BASED, *ATTENTION, "all-grus", "all")},
    **{
        f"{recipe}-x{size}": System(f"slides/{recipe}-x4", first_member=size == 1)
        for recipe in ("cgru", "cgru-src", "monolingual", "mt")
        for size in (1, 4)
    },
    **{name: System(f"slides/{name}") for name in ("grus", "grus+penalty", "transformers")},
    "ladder": System("slides/transformers+penalty"),
}
