"""In a table, a backslash makes a mark part of the term: `Ein \\/ Aus` is one term, and no two synonyms."""

import re

_MARKS = "|;,/#"
# Unicode sets these aside for a program's own use, so no term has them.
_HIDDEN = "\ufde0\ufde1\ufde2\ufde3\ufde4"
_WOULD_COUNT = re.compile(r"[|;]|,(?!\d)|(?<= )/(?= )|^#|(?<=\\)[,/#]")
_ESCAPE = re.compile(rf"\\([{_MARKS}])")
_SHOWING = str.maketrans(_HIDDEN, _MARKS)


def escaped(term: str) -> str:
    return _WOULD_COUNT.sub(r"\\\g<0>", term)


def with_marks_hidden(cell: str) -> str:
    """The cell with a stand-in for each escaped mark, at which nothing divides it."""
    return _ESCAPE.sub(lambda escape: _HIDDEN[_MARKS.index(escape[1])], cell) if "\\" in cell else cell


def with_marks_shown(term: str) -> str:
    return term if term.isascii() else term.translate(_SHOWING)
