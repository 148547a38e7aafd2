from hypothesis import given, settings
from hypothesis import strategies as st

from redraft.markup import codes
from redraft.markup.syntaxes import CODE

PIECES = [
    *"ab A1_.:/\\<>&;%${}[]()`*~#@-+'|=（\n\r\t",
    "  ",
    "www.",
    "http://",
    ".txt",
    "a\u0308",
    "1\ufe0f\u20e3",
    *"ℹ😀文\u00a0\u00ad",
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_the_quick_scan_misses_no_code(text):
    assert [match.span() for match in codes._matches(text, 0, len(text))] == [
        match.span() for match in CODE.finditer(text)
    ]
