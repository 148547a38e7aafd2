"""The tables of docs/research/slides2018.md, with the slides' figures."""

from benchmarks.slides2018.experiments import PENALTIES
from benchmarks.slides2018.models import ATTENTION

COUNTS = ["modified", "improved", "deteriorated"]
SCORES = [("", "{} @ test", ["TER change", "TER", "BLEU"])]
DETAILS = [("", "{} @ test", ["TER change", "BLEU", "faithfulness", *COUNTS])]


def ladder(from_draft, from_source, combined, with_penalty):
    return SCORES, [
        ("do-nothing", "do-nothing", "0.00 25.14 62.92"),
        ("mt→pe", from_draft, "-1.77 23.37 66.71"),
        ("mt→pe×4", f"{from_draft}×4", "-1.91 23.23 66.88"),
        ("src→pe", from_source, "7.17 32.31 53.89"),
        ("src→pe×4", f"{from_source}×4", "6.28 31.42 55.41"),
        ("mt→pe×4 / src→pe×4", combined, "-2.76 22.38 68.07"),
        ("mt→pe×4 / src→pe×4 / pep", with_penalty, "-3.68 21.46 68.94"),
    ]


TABLES = {
    "ladder": ladder("monolingual", "mt", "transformers", "ladder"),
    "ladder of GRUs": ladder("distilled-cgru", "distilled-cgru-src", "log-linear", "log-linear, penalty"),
    "attention": (DETAILS, [(name, name, " ") for name in ("cgru", *ATTENTION)]),
    "phrase-based": (DETAILS, [(name, name, " ") for name in ("phrase-based", "phrase-based-context")]),
    "combinations": (
        [("", "{} @ test", ["TER change", *COUNTS])],
        [("GRUs", "all-grus", "-4.71 1583 1040 322"), ("Transformers", "all", " ")],
    ),
    "statistics": (
        [("", "{} @ statistics", ["segments", "words", "shifted", "errors", "ter"])],
        [
            ("training set", "plain.few", "12K 17.89 0.72 4.69 26.22"),
            ("development set", "plain.dev", "1K 19.76 0.71 4.90 24.81"),
            ("round trip, full", "round-trip.full", "9,960K 13.50 0.58 5.72 42.02"),
            ("round trip, n10", "round-trip.n10", "4,335K 15.86 0.66 5.93 36.63"),
            ("round trip, n1", "round-trip.n1", "531K 20.92 0.55 5.20 25.28"),
            ("one way", "one-way.full", ""),
        ],
    ),
    "gains": (
        [("without,", "{}, without @ test", ["TER"]), ("", "{} @ test", ["TER", "TER change", "p"])],
        [
            ("1,000 real, and a round trip", "round-trip", ""),
            ("All real, and a round trip", "round-trip, all", ""),
            ("1,000 real, and one way", "one-way", ""),
        ],
    ),
    "faithfulness": (
        [("", "penalty {} @ dev", ["TER change", "faithfulness", "modified"])],
        [(f"{value:g}", f"{value:g}", " ") for value in PENALTIES],
    ),
}
