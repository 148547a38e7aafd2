"""The experiments' models: what each starts from, and how long it trains."""

from benchmarks.papers.tasks import AS_GIVEN, TASKS
from benchmarks.papers.workshop import Model, cut_short

START = "+start"
# Batches of this size fill a GPU.
COMMON = {"batch_pieces": 8000, "dropout": 0.1, "frozen_layers": 0, "checkpoint_steps": 500, "clean": False}
# The NMT drafts leave less to gain, so those models learn more slowly and depart from the draft less readily.
FINE_TUNING = {
    "pbmt": {"learning_rate": 6e-4, "keep_bonus": [0, 0.3, 0.6], "dev_size": 500},
    "nmt": {"learning_rate": 4e-4, "keep_bonus": [0.5, 1, 1.5], "dev_size": 1000},
}
LEVT_START = {"batch_pieces": 16000}
# It starts from its teacher, and reads terms as that does.
DISTILLED_LEVT = {
    "left_to_right": True,
    "terms": "marked-terms",
    "clean": False,
    "epochs": 1,
    "keep_bonus": [0, 0.5],
}
TRANSLATING = {"learning_rate": 3e-4, "beam": 1}


def untuned(recipe, data, epochs, **settings):
    return Model(recipe, None, data, COMMON | {"epochs": epochs, "learning_rate": 1e-3, "dev_size": 0} | settings)


def tuned(recipe, start, data, **settings):
    task = data.partition(".")[0]
    settings = COMMON | FINE_TUNING[task] | {"epochs": 1, "warmup_steps": 15} | settings
    return Model(recipe, f"both/{start}{START}", data, settings, f"{task}.dev")


def variants(family):
    recipes, start = (f"{family}-append", family, f"{family}-replace"), f"{family}-append"
    return {f"{task}/{recipe}": tuned(recipe, start, f"{task}.train") for task in TASKS for recipe in recipes}


def with_augmentation(recipe, epochs, **settings):
    start = f"{recipe}+pretrain"
    return {
        f"both/{start}{START}": untuned(recipe, "both.augmented-pretraining", epochs, **settings),
        f"nmt/{start}": tuned(recipe, start, "nmt.train"),
        **{f"{task}/{start}+ft": tuned(recipe, start, f"{task}.augmented") for task in TASKS},
    }


# In the order of training: the most promising first. A model whose name ends in START is not scored.
PLAN = {
    "pbmt/default": Model("default", None, AS_GIVEN, {}),
    f"both/mst-append{START}": untuned("mst-append", "both.pretraining", 3.5),
    **variants("mst"),
    **with_augmentation("mst-append", 1.3),
    f"both/t5-base{START}": untuned(
        "mst-append", "both.augmented-pretraining", 1, base="google-t5/t5-base", learning_rate=6e-4
    ),
    "nmt/t5-base": tuned("mst-append", "t5-base", "nmt.train", learning_rate=2.5e-4),
    f"both/ms-levt{START}": untuned("ms-levt", "both.pretraining", 10, **LEVT_START),
    "pbmt/ms-levt+parallel": tuned("ms-levt", "ms-levt", "pbmt.train", keep_bonus=[0.6, 1, 1.5], dev_size=1000),
    "pbmt/ms-levt": Model("ms-levt", "pbmt/default", "distilled.terms", DISTILLED_LEVT, "pbmt.dev"),
    "nmt/ms-levt": tuned("ms-levt", "ms-levt", "nmt.train"),
    **with_augmentation("ms-levt", 1.5, **LEVT_START),
    f"both/levt-append{START}": untuned("levt-append", "both.pretraining", 5, **LEVT_START),
    **variants("levt"),
    "open/mt": untuned("mt", "open.train", 1, **TRANSLATING),
    "open/real-terms": untuned("mt-append", "open.train", 1, **TRANSLATING),
    # Mostly a real term is what the model would write anyway. Swapped terms teach it to copy.
    "open/mt-append": untuned("mt-append", "open.augmented-pretraining", 0.6, batch_pieces=2000, **TRANSLATING),
}
# These were planned for two epochs of fine-tuning.
for name in (
    "pbmt/mst",
    "pbmt/mst-append+pretrain+ft",
    "pbmt/ms-levt+parallel",
    "nmt/mst",
    "nmt/mst-append",
    "nmt/mst-append+pretrain+ft",
):
    PLAN[name].settings["epochs"] = 2

# How far the scored models got in their time budgets.
STEPS = {
    f"both/ms-levt{START}": 1310,
    "pbmt/mst": 437,
    "pbmt/mst-append+pretrain+ft": 429,
    "pbmt/ms-levt+parallel": 179,
    "nmt/mst-append+pretrain+ft": 480,
    "nmt/ms-levt": 139,
}
MODELS = cut_short(PLAN, STEPS)
