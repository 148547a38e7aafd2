"""The measured scores beside the paper's, as the tables of docs/research/wan2020.md."""

ALL = ("Term%", "TER", "BLEU")
PARTS = ("train", "dev", "test")

TABLES = {
    "table 1": (
        [*((part, f"data @ {{}}.{part}", ["segments"]) for part in PARTS), ("Do-nothing", "do-nothing @ {}.test", ALL)],
        [("PBMT", "pbmt", "24000 2000 2000 88.83 24.57 62.39"), ("NMT", "nmt", "13442 1000 1023 89.52 16.92 74.60")],
    ),
    "table 2": (
        [(part, f"data @ {{}}.{part}", [metric]) for metric in ("with terms", "terms") for part in PARTS],
        [("PBMT", "pbmt", "6037 834 528 1.15 1.24 1.34"), ("NMT", "nmt", "3450 262 408 1.16 1.14 1.25")],
    ),
    "table 3": (
        [("Mined", "{} @ news.mined", ["Term%", "BLEU"]), ("Wikt975", "{} @ news.wikt975", ["Term%", "BLEU"])],
        [
            ("`mt`", "open/mt", "71.70 23.76 74.78 24.00"),
            ("`mt-append`, real terms only", "open/real-terms", ""),
            ("`mt-append`", "open/mt-append", "93.62 24.62 93.07 24.14"),
            ("`mt-append`, forced", "open/mt-append, forced", ""),
        ],
    ),
    "table 4": (
        [("", "{} @ cascade", ALL)],
        [
            (pipeline, pipeline, figures)
            for pipeline, figures in {
                "MT": "45.33 70.78 15.28",
                "cMT": "86.33 70.24 15.47",
                "MT → APE": "55.35 59.56 22.87",
                "cMT → APE": "77.22 59.78 23.03",
                "MT → cAPE": "80.18 58.70 23.95",
                "cMT → cAPE": "88.38 59.77 23.08",
            }.items()
        ],
    ),
}


def systems(task, figures):
    return [(name, name if name == "do-nothing" else f"{task}/{name}", row) for name, row in figures.items()]


PBMT = {
    "do-nothing": "88.48 24.25 62.99",
    "mst": "90.11 19.34 70.44",
    "mst-append": "95.54 18.97 70.63",
    "mst-append, forced": "",
    "mst-append+pretrain+ft": "",
    "mst-append+pretrain+ft, forced": "",
    "mst-replace": "95.43 19.17 70.34",
    "levt": "90.76 24.21 63.47",
    "levt-append": "90.98 23.88 64.97",
    "levt-replace": "91.41 23.94 64.96",
    "ms-levt": "97.50 20.39 68.57",
    "ms-levt, forced": "",
    "ms-levt+parallel": "",
    "ms-levt+pretrain+ft": "",
    "default": "",
}
NMT = {
    "do-nothing": "90.22 16.84 74.73",
    "mst": "90.66 16.46 75.61",
    "mst-append": "94.08 16.62 75.16",
    "mst-append, forced": "",
    "mst-replace": "94.08 16.56 75.39",
    "t5-base": "",
    "t5-base, forced": "",
    "levt": "90.41 17.28 74.17",
    "levt-append": "91.59 17.32 74.25",
    "levt-replace": "90.61 17.14 74.46",
    "ms-levt": "98.04 17.71 73.64",
    "ms-levt, forced": "",
}
AUGMENTED = {
    "do-nothing": "90.22 16.84 74.73 1.66 24.77 62.56",
    "mst-append": "94.08 16.62 75.16 7.47 24.92 61.80",
    "mst-append+pretrain": "94.08 16.46 75.25 18.67 23.70 64.38",
    "mst-append+pretrain+ft": "93.85 16.29 75.38 43.15 21.85 67.41",
    "mst-append+pretrain+ft, forced": "",
    "ms-levt": "98.04 17.71 73.64 43.57 33.07 54.33",
    "ms-levt+pretrain": "99.09 17.18 74.22 52.70 29.79 60.24",
    "ms-levt+pretrain+ft": "98.41 17.00 74.66 63.07 29.66 60.47",
    "ms-levt+pretrain+ft, forced": "",
}
STABILITY = {
    "mst-append": "7.33 1.31 97.80 8.88 1.06 98.01",
    "mst-append+pretrain": "16.75 2.81 94.19 28.88 3.81 92.94",
    "mst-append+pretrain+ft": "38.74 5.48 88.86 66.66 6.46 87.50",
    "mst-append+pretrain+ft, forced": "",
    "ms-levt": "41.36 19.57 70.60 57.77 17.56 74.25",
    "ms-levt+pretrain": "47.12 18.33 72.27 82.22 13.28 79.42",
    "ms-levt+pretrain+ft": "43.97 18.25 73.25 77.78 11.99 80.41",
    "ms-levt+pretrain+ft, forced": "",
}
SWAPS = ("synonym", "antonym", "random")

TABLES |= {
    "table 5": ([("", "{} @ pbmt.test", ALL)], systems("pbmt", PBMT)),
    "table 6": ([("", "{} @ nmt.test", ALL)], systems("nmt", NMT)),
    "table 7": ([("Test", "{} @ nmt.test", ALL), ("Swapped", "{} @ nmt.augmentation", ALL)], systems("nmt", AUGMENTED)),
    "table 8": ([(swap, f"{{}} @ stability.{swap}", ALL) for swap in SWAPS], systems("nmt", STABILITY)),
    "probe": (
        [("original", "{} @ nmt.test", ["Term%"]), *((swap, f"{{}} @ nmt.{swap}", ["Term%"]) for swap in SWAPS)],
        systems("nmt", dict.fromkeys(AUGMENTED, "")),
    ),
}
