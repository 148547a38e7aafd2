"""The experiments' models, and the systems that are scored."""

from typing import NamedTuple

from benchmarks.papers.workshop import Combination, Model, cut_short
from benchmarks.wan2020.models import MODELS as WAN_MODELS

DEV, SHORT_DEV = "plain.dev", "plain.short-dev"
PHRASE_BASED = ("phrase-based", "phrase-based-context")
ATTENTION = ("gru-hard", "cgru-hard", "m-cgru", "m-cgru-hard")
# The ladder shows what the penalty adds, so its members get no help in keeping to the draft.
MEMBERS = {"ensemble": 4, "warmup_steps": 10, "keep_bonus": 0, "dev_size": 50, "beam": 4}
# Small batches teach more in each pass, which counts on a CPU.
DISTILLED = {"batch_pieces": 3000, "dropout": 0.1}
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


def gru(recipe, data="plain.train", **settings):
    training = {"epochs": 12, "batch_pieces": 12000, "learning_rate": 3e-3, "warmup_steps": 50, "checkpoint_steps": 500}
    decoding = {"beam": 1, "keep_bonus": [0, 0.5, 1, 2, 3], "dev_size": 300}
    return model(recipe, data, clean=False, **training | decoding | settings)


def four_grus(recipe, epochs):
    """They share their pretraining, on a Transformer's outputs."""
    start = f"slides/{recipe}+start"
    pretrained = gru(recipe, "distilled.plain", epochs=epochs, dev_size=0, **DISTILLED)
    members = gru(recipe, epochs=0.2, learning_rate=1e-3, **DISTILLED | MEMBERS)
    return {start: pretrained, f"slides/{recipe}-x4": members._replace(base=start)}


def four_transformers(recipe):
    """They share their first half epoch, so that a CPU can afford them."""
    start = f"slides/{recipe}+start"
    members = model(recipe, epochs=0.15, learning_rate=5e-4, **MEMBERS)
    return {start: model(recipe, epochs=0.5, dev_size=0), f"slides/{recipe}-x4": members._replace(base=start)}


def combinations(name, *recipes):
    members = [f"slides/{recipe}-x4" for recipe in recipes]
    return {
        f"slides/{name}": Combination(members, SHORT_DEV, has_penalty=False),
        f"slides/{name}+penalty": Combination(members, SHORT_DEV),
    }


PLAN = WAN_MODELS | {
    **{f"slides/{recipe}": model(recipe) for recipe in PHRASE_BASED},
    **{f"slides/{recipe}": gru(recipe) for recipe in ATTENTION},
    # Starting from another GRU saves the epochs in which attention is learnt.
    "slides/cgru": gru("cgru", epochs=8, batch_pieces=24000, keep_bonus=0)._replace(base="slides/m-cgru"),
    "slides/teacher": model("default", **START),
    **four_grus("cgru", epochs=4),
    **four_grus("cgru-src", epochs=8),
    **combinations("grus", "cgru", "cgru-src"),
    **four_transformers("monolingual"),
    **four_transformers("mt"),
    **combinations("transformers", "monolingual", "mt"),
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
    """A model, or its first member."""

    model: str
    first_member: bool = False


SYSTEMS = {
    **{name: System(f"slides/{name}") for name in (*PHRASE_BASED, *reversed(ATTENTION), "cgru")},
    "distilled-cgru": System("slides/cgru-x4", first_member=True),
    "distilled-cgru×4": System("slides/cgru-x4"),
    "distilled-cgru-src": System("slides/cgru-src-x4", first_member=True),
    "distilled-cgru-src×4": System("slides/cgru-src-x4"),
    "log-linear": System("slides/grus"),
    "log-linear, penalty": System("slides/grus+penalty"),
    "monolingual": System("slides/monolingual-x4", first_member=True),
    "monolingual×4": System("slides/monolingual-x4"),
    "mt": System("slides/mt-x4", first_member=True),
    "mt×4": System("slides/mt-x4"),
    "transformers": System("slides/transformers"),
    "ladder": System("slides/transformers+penalty"),
    "all-grus": System("slides/all-grus"),
    "all": System("slides/all"),
}
