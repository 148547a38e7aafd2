"""The language of each text, where the client names none."""

from collections.abc import Sequence
from functools import partial

from redraft.core.language_tags import DEFAULT_PAIR, language_code
from redraft.languages.identifying import other_language, translated_words
from redraft.languages.lookup import WITH_FOLDER
from redraft.markup import icu
from redraft.markup.masking import plain_text
from redraft.models.scheduling import in_turn
from redraft.server.gateway.bodies import Order
from redraft.server.gateway.tags import Role, stretches


def detected(order: Order, candidates: Sequence[str], needs_source: bool) -> list[str]:
    """A few words tell little. So a text is in the likeliest candidate, unless it is plainly in another."""
    target = language_code(order.target_lang)
    # Text that is taken for the target's language would come back untranslated from an engine that `needs_source`.
    usable = [code for code in candidates if code != target or not needs_source]
    expected = min(usable, key=lambda code: (code != DEFAULT_PAIR.source, code not in WITH_FOLDER))

    def language_of(text: str) -> str:
        found = other_language(translated_words([("", _prose(text, order))]), expected)
        return found if found and found in (*candidates, target) else expected

    return [in_turn(partial(language_of, text)) for text in order.text]


def load_detection() -> None:
    """A word that no dictionary has gets as far as the classifier."""
    in_turn(partial(other_language, ["qqzz"], DEFAULT_PAIR.source))


def _prose(text: str, order: Order) -> str:
    if order.tag_handling:
        text = " ".join(one.text for stretch in stretches(text, order) for one in stretch if one.role is Role.TEXT)
    return plain_text(text, next(iter(icu.branches(text).values())))[0]
