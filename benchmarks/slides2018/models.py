"""The experiments' models, and the systems that are scored."""

from typing import NamedTuple

from benchmarks.papers.workshop import Combination, Model, cut_short
from benchmarks.wan2020.models import MODELS as WAN_MODELS

DEV, SHORT_DEV = "plain.dev", "plain.short-dev"
PHRASE_BASED = ("phrase-based", "phrase-based-context")
ATTENTION = ("gru-hard", "cgru-hard", "m-cgru", "m-cgru-hard")
# The ladder shows what the penalty adds, so the rungs below it get no help in keeping to the draft.
UNHELPED = {"keep_bonus": 0, "penalty": 0, "length_bonus": 0, "beam": 1}
LADDER = {"ensemble": 4, "epochs": 8, "batch_pieces": 24000, "keep_bonus": 0, "dev_size": 50}

TRANSFORMERS = ["slides/monolingual-x4", "slides/mt-x4"]
PRETRAINED_LADDER = {"ensemble": 4, "keep_bonus": 0, "dev_size": 50, "beam": 4}
# In greedy search, a bonus can pull a model back to the draft halfway through a rewrite, which drops words.
BEAM = {"beam": 4, "keep_bonus": [0, 0.25, 0.5, 0.75, 1, 1.5, 2]}

# t5-small has never read German, so all its layers learn.
BACK = {"base": "google-t5/t5-small", "source_lang": "de", "target_lang": "en", "frozen_layers": 0}
BACK |= {"epochs": 1, "learning_rate": 1e-3, "dev_size": 0, "beam": 1}
START = {"epochs": 1, "dev_size": 0, "term_share": 0, "translation_share": 0}


def after_round_trip(model):
    return model._replace(base="slides/round-trip+start")


def model(recipe, data="plain.train", synthetic=None, **settings):
    return Model(recipe, None, data, settings, DEV, synthetic)


def gru(recipe, **settings):
    training = {"epochs": 12, "batch_pieces": 12000, "learning_rate": 3e-3, "warmup_steps": 50, "checkpoint_steps": 500}
    decoding = {"beam": 1, "keep_bonus": [0, 0.5, 1, 2, 3], "dev_size": 300}
    return model(recipe, clean=False, **training | decoding | settings)


def four_transformers(recipe):
    """They share their first half epoch, so that a CPU can afford them."""
    start = f"slides/{recipe}+start"
    members = model(recipe, epochs=0.15, learning_rate=5e-4, warmup_steps=10, **PRETRAINED_LADDER)
    return {start: model(recipe, epochs=0.5, dev_size=0), f"slides/{recipe}-x4": members._replace(base=start)}


PLAN = WAN_MODELS | {
    **{f"slides/{recipe}": model(recipe) for recipe in PHRASE_BASED},
    **{f"slides/{recipe}": gru(recipe) for recipe in ATTENTION},
    # Starting from another GRU saves the epochs in which attention is learnt.
    **{f"slides/{recipe}": gru(recipe, **LADDER)._replace(base="slides/m-cgru") for recipe in ("cgru", "cgru-src")},
    "slides/log-linear": Combination(["slides/cgru", "slides/cgru-src"], SHORT_DEV),
    **four_transformers("monolingual"),
    **four_transformers("mt"),
    "slides/transformers": Combination(TRANSFORMERS, SHORT_DEV, has_penalty=False),
    "slides/transformers+penalty": Combination(TRANSFORMERS, SHORT_DEV),
    "slides/all-grus": Combination(["slides/m-cgru-hard", "slides/cgru-hard", "slides/m-cgru"], SHORT_DEV),
    "slides/all": Combination(["pbmt/mst", "pbmt/mst-append+pretrain+ft", "pbmt/default"], SHORT_DEV),
    # A team with 1,000 post-edits. An imitator of their MT system drafts the rest of their memory.
    "slides/few": model("default", "plain.few", epochs=3),
    "slides/few+beam": model("default", "plain.few", epochs=3, **BEAM),
    "slides/imitator": Model("mt", None, "plain.few-drafts", {"epochs": 3, "dev_size": 0, "beam": 1}),
    "slides/few+one-way": model("default", "plain.few", "one-way.full", epochs=1, upsample=3),
    # The slides' schedule: first the 10 nearest triplets, and then the real ones with the nearest.
    "slides/back": Model("mt", None, "back.train", BACK),
    "slides/round-trip+start": Model("default", None, "round-trip.n10", START),
    "slides/few+round-trip": after_round_trip(
        model("default", "plain.few", "round-trip.n1", epochs=1, upsample=3, **BEAM)
    ),
    "slides/all+round-trip": after_round_trip(WAN_MODELS["pbmt/default"]),
}
# How far the scored models got in their time budgets.
STEPS = {"slides/cgru": 545, "slides/cgru-hard": 1349, "slides/m-cgru": 1662, "slides/m-cgru-hard": 1040}
MODELS = cut_short(PLAN, STEPS)


class Gain(NamedTuple):
    """A model that had synthetic data of some `kind`, and the same model `without`."""

    model: str
    without: str
    kind: str


GAINS = {
    "round-trip": Gain("slides/few+round-trip", "slides/few+beam", "round-trip"),
    "round-trip, all": Gain("slides/all+round-trip", "pbmt/default", "round-trip"),
    "one-way": Gain("slides/few+one-way", "slides/few", "one-way"),
}


class System(NamedTuple):
    """A model, or its first member, with `settings` for decoding in place of its own."""

    model: str
    settings: dict | None = None
    first_member: bool = False


SYSTEMS = {
    **{name: System(f"slides/{name}") for name in (*PHRASE_BASED, *reversed(ATTENTION))},
    "cgru": System("slides/cgru", UNHELPED, first_member=True),
    "cgru×4": System("slides/cgru", UNHELPED),
    "cgru-src": System("slides/cgru-src", first_member=True),
    "cgru-src×4": System("slides/cgru-src"),
    "log-linear": System("slides/log-linear", UNHELPED),
    "log-linear, penalty": System("slides/log-linear"),
    "monolingual": System("slides/monolingual-x4", first_member=True),
    "monolingual×4": System("slides/monolingual-x4"),
    "mt": System("slides/mt-x4", first_member=True),
    "mt×4": System("slides/mt-x4"),
    "transformers": System("slides/transformers"),
    "ladder": System("slides/transformers+penalty"),
    "all-grus": System("slides/all-grus"),
    "all": System("slides/all"),
}
