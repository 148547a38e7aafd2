"""Measured scores beside a paper's, as tables in a page.

A table is its column groups, each a title, a set and metrics, and its rows, each a label, a system, and the paper's
figures in column order. "{}" in a set stands for the row's system.
"""

import re

MARKED_TABLE = re.compile(r"(<!-- (.+?) -->\n)(?:\|.*\n)*")


def rendered(page, tables, scores):
    """The page with a fresh table after each comment that names one."""
    return MARKED_TABLE.sub(lambda match: match[1] + table(*tables[match[2]], scores), page)


def table(groups, rows, scores):
    """A row that has neither a score nor a figure of the paper is left out."""
    columns = [
        (f"{title.capitalize()} {metric}".strip(), key, metric) for title, key, metrics in groups for metric in metrics
    ]
    lines = [["", *(heading for heading, _, _ in columns)], ["---"] * (len(columns) + 1)]
    for label, system, figures in rows:
        measured = [scores.get(key.format(system), {}).get(metric) for _, key, metric in columns]
        paper = figures.split() + [""] * len(columns)
        if figures or any(score is not None for score in measured):
            lines.append([label, *map(cell, measured, paper)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def cell(score, paper):
    own = "–" if score is None else f"{score:.2f}" if isinstance(score, float) else str(score)
    return f"{own} ({paper})" if paper else own
