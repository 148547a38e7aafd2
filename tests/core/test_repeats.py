from functools import partial

from redraft.core.repeats import BYTES_PER_ENTRY, RepeatCache


def test_only_recent_items_are_remembered():
    cache, started = RepeatCache(int(2.5 * BYTES_PER_ENTRY)), []

    def start(letter):
        started.append(letter)
        return letter.upper()

    assert "".join(cache.get(letter, partial(start, letter)) for letter in "abacabca") == "ABACABCA"
    assert started == [*"abcbca"]


def test_an_item_larger_than_the_cache_still_gets_its_value():
    assert RepeatCache(10).get("long" * 100, lambda: "value") == "value"
