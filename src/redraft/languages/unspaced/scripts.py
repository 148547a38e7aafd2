"""The scripts that meet in Japanese and Chinese text, and the spellings that count as one."""

import re
from functools import lru_cache

from redraft.core.words import fold

# For use within the brackets of a regular expression.
IDEOGRAPHS = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HIRAGANA = "\u3041-\u3096"
KATAKANA = "\u30a1-\u30fa\u30fc\uff66-\uff9f"
KANA = HIRAGANA + KATAKANA

# Each says whether all of a text is in that script. Digits and other alphabets count as Latin.
is_ideographic = re.compile(f"[{IDEOGRAPHS}]+").fullmatch
is_hiragana = re.compile(f"[{HIRAGANA}]+").fullmatch
is_katakana = re.compile(f"[{KATAKANA}]+").fullmatch
is_native = re.compile(f"[{IDEOGRAPHS}{KANA}]+").fullmatch
is_latin = re.compile(rf"[^\W{IDEOGRAPHS}{KANA}]+").fullmatch

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_RUN = re.compile(rf"[^\W{IDEOGRAPHS}{KANA}]+|[^\s・-]")
_SHORTEST_WITH_OPTIONAL_MARK = 3


def narrowed(text: str) -> str:
    """In lower case, with full-width letters and digits as plain ones. Every character keeps its offset."""
    return fold(text.translate(_NARROW))


@lru_cache(maxsize=10_000)
def spelling_pattern(term: str) -> re.Pattern[str]:
    """For `narrowed` text. Spaces and middle dots are optional, and so is a loanword's last long mark (サーバー)."""
    runs = _RUN.findall(narrowed(term))
    pattern = ""
    for index, run in enumerate(runs):
        follows_loanword = bool(is_katakana("".join(runs[max(index - _SHORTEST_WITH_OPTIONAL_MARK, 0) : index])))
        if run == "ー" and follows_loanword and index >= _SHORTEST_WITH_OPTIONAL_MARK:
            continue
        if pattern and _may_be_apart(runs[index - 1], run):
            pattern += r"[\s・-]?"
        pattern += re.escape(run)
        if index + 1 >= _SHORTEST_WITH_OPTIONAL_MARK and is_katakana(run):
            pattern += "ー?"
    return re.compile(pattern or re.escape(term))


def _may_be_apart(left: str, right: str) -> bool:
    return not (is_native(left + right) and not is_katakana(left) and not is_katakana(right))
