"""The experiments' models: what each starts from, and how long it trains."""

from benchmarks.papers.workshop import Model, cut_short
from benchmarks.wan2020.tasks import AS_GIVEN

START = "+start"
# Batches of this size fill a GPU.
COMMON = {"batch_pieces": 8000, "dropout": 0.1, "frozen_layers": 0, "checkpoint_steps": 500, "clean": False, "beam": 1}
# The NMT drafts leave less to gain, so those models learn more slowly and depart from the draft less readily.
FINE_TUNING = {
    "pbmt": {"epochs": 2, "learning_rate": 6e-4, "keep_bonus": [0, 0.5, 1], "dev_size": 300},
    "nmt": {"epochs": 2, "learning_rate": 4e-4, "keep_bonus": [0.5, 1, 2, 3], "dev_size": 1000},
}


def untuned(recipe, data, epochs, learning_rate=1e-3):
    return Model(recipe, None, data, COMMON | {"epochs": epochs, "learning_rate": learning_rate, "dev_size": 0})


def tuned(recipe, start, data):
    task = data.partition(".")[0]
    return Model(recipe, f"both/{start}{START}", data, COMMON | FINE_TUNING[task] | {"warmup_steps": 15}, f"{task}.dev")


def variants(task, family):
    recipes = (f"{family}-append", family, f"{family}-replace")
    return {f"{task}/{recipe}": tuned(recipe, f"{family}-append", f"{task}.train") for recipe in recipes}


def with_augmentation(recipe):
    start = f"{recipe}+pretrain"
    return {
        f"both/{start}{START}": untuned(recipe, "both.augmented-pretraining", 2),
        f"nmt/{start}": tuned(recipe, start, "nmt.train"),
        **{f"{task}/{start}+ft": tuned(recipe, start, f"{task}.augmented") for task in FINE_TUNING},
    }


# How far the scored models got in their time budgets.
STEPS = {
    "both/mst-append+start": 1370,
    "both/mst-append+pretrain+start": 1355,
    "both/ms-levt+start": 698,
    "both/ms-levt+pretrain+start": 632,
    "pbmt/mst": 437,
    "pbmt/mst-append": 484,
    "pbmt/mst-replace": 269,
    "pbmt/mst-append+pretrain+ft": 429,
    "pbmt/levt": 87,
    "pbmt/levt-append": 93,
    "pbmt/levt-replace": 107,
    "pbmt/ms-levt": 407,
    "pbmt/ms-levt+pretrain+ft": 322,
    "nmt/mst-replace": 271,
    "nmt/mst-append+pretrain+ft": 480,
    "nmt/levt-replace": 99,
    "nmt/ms-levt+pretrain": 124,
    "nmt/ms-levt+pretrain+ft": 126,
}

# In the order of training: the most promising first. A model whose name ends in START is not scored.
PLAN = {
    "pbmt/default": Model("default", None, AS_GIVEN, {}),
    f"both/mst-append{START}": untuned("mst-append", "both.pretraining", 6),
    **variants("pbmt", "mst"),
    **variants("nmt", "mst"),
    **with_augmentation("mst-append"),
    f"both/ms-levt{START}": untuned("ms-levt", "both.pretraining", 6),
    **{f"{task}/ms-levt": tuned("ms-levt", "ms-levt", f"{task}.train") for task in FINE_TUNING},
    **with_augmentation("ms-levt"),
    f"both/levt-append{START}": untuned("levt-append", "both.pretraining", 3),
    **variants("pbmt", "levt"),
    **variants("nmt", "levt"),
    "open/mt": untuned("mt", "open.train", 1, 3e-4),
    "open/mt-append": untuned("mt-append", "open.train", 1, 3e-4),
}
MODELS = cut_short(PLAN, STEPS)
