"""The experiments' models: what each starts from, and how long it trains."""

from benchmarks.papers.workshop import Model
from benchmarks.wan2020.tasks import AS_GIVEN

START = "+start"
# Small gains need more dev segments to show, and more caution.
TUNING = {"pbmt": {"dev_size": 300, "keep_bonus": [0, 0.5, 1]}, "nmt": {"keep_bonus": [0.5, 1, 2, 3]}}


def untuned(recipe, base, data, **settings):
    return Model(recipe, base, data, settings | {"dev_size": 0})


def tuned(recipe, base, data, epochs, learning_rate=3e-4):
    task = data.partition(".")[0]
    settings = {"epochs": epochs, "learning_rate": learning_rate, "warmup_steps": 15}
    return Model(recipe, base, data, settings | TUNING[task], f"{task}.dev")


def variants(task, family, base, epochs):
    recipes = (f"{family}-append", family, f"{family}-replace")
    return {f"{task}/{recipe}": tuned(recipe, base, f"{task}.train", epochs) for recipe in recipes}


def with_augmentation(recipe, base, pretraining_epochs, epochs):
    start = f"nmt/{recipe}{START}"
    return {
        start: untuned(recipe, base, "nmt.augmented-pretraining", epochs=pretraining_epochs),
        f"nmt/{recipe}+pretrain+ft": tuned(recipe, start, "nmt.augmented", epochs),
        f"nmt/{recipe}+pretrain": tuned(recipe, start, "nmt.train", epochs),
    }


# In the order of training: the most promising first. A model whose name ends in START is not scored.
MODELS = {
    "pbmt/default": Model("default", None, AS_GIVEN, {}),
    "pbmt/mst+start": untuned("mst-append", "pbmt/default", "pbmt.pretraining", epochs=0.5, learning_rate=5e-4),
    **variants("pbmt", "mst", "pbmt/mst+start", 0.1),
    "pbmt/mst-append+ft": tuned("mst-append", "pbmt/mst-append", "pbmt.swapped", 0.15, 4e-4),
    # The PBMT models have seen sources that the NMT task tests on, so this one starts afresh.
    "nmt/mst+start": untuned("mst-append", None, "both.pretraining", epochs=1),
    **variants("nmt", "mst", "nmt/mst+start", 0.25),
    **with_augmentation("mst-append", None, 0.45, 0.1),
    "pbmt/ms-levt+start": tuned("ms-levt", "pbmt/mst+start", "pbmt.pretraining", 0.25, 7e-4),
    "pbmt/ms-levt": tuned("ms-levt", "pbmt/ms-levt+start", "pbmt.train", 0.5, 5e-4),
    "nmt/ms-levt": tuned("ms-levt", "nmt/mst+start", "nmt.train", 0.3, 7e-4),
    **with_augmentation("ms-levt", "nmt/ms-levt", 0.05, 0.1),
    "both/levt+start": untuned("levt-append", "nmt/mst+start", "both.pretraining", epochs=0.2),
    **variants("pbmt", "levt", "both/levt+start", 0.07),
    **variants("nmt", "levt", "both/levt+start", 0.1),
    "open/mt": untuned("mt", None, "open.train", epochs=0.4, learning_rate=3e-4),
    "open/mt-append": untuned("mt-append", None, "open.train", epochs=0.4, learning_rate=3e-4),
}
