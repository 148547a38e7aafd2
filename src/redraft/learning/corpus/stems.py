"""Phrases as their stems, by which terms are mined and dictionaries induced."""

from collections import defaultdict
from collections.abc import Container
from functools import lru_cache

from redraft.core.spans import Span
from redraft.core.words import folded_tokens, token_key
from redraft.languages.language import Language

Stems = tuple[str, ...]

_LONGEST_TERM = 3
# Function words are no terms. The published lists that we know also hold words such as "click" and "page".
_ENGLISH = """
a about above after again against all also am an and any are as at be because been before being below between both but
by can could did do does doing down during each either few for from further had has have having he her here hers him his
how i if in into is it its itself just let may me might more most must my neither no nor not now of off on once one only
or other our ours out over own same shall she should so some such than that the their theirs them then there these they
this those through to too under until up us very was we were what when where which while who whom whose why will with
within without would yet you your yours
"""
_GERMAN = """
aber alle allem allen aller alles als also am an andere anderem anderen anderer anderes auch auf aus bei beide beiden
beim bin bis da damit dann darf das dass dem den denn der des dich die dies diese diesem diesen dieser dieses dir doch
dort du durch ein eine einem einen einer eines einige er es etwas für gegen gewesen hab habe haben hat hatte hier hin
hinter ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres im in ins ist jede jedem jeden jeder jedes jetzt kann kein
keine keinem keinen keiner können könnte man mehr mein meine mich mir mit muss müssen nach nicht nichts noch nun nur ob
oder ohne sehr sein seine seinem seinen seiner selbst sich sie sind so solche soll sollen sondern um und uns unser unter
viel vom von vor war waren was weil welche welchem welchen welcher welches wenn wer werden wie wieder will wir wird wo
wollen wurde wurden während würde zu zum zur zwischen über
"""
_STOP_WORDS = {"en": frozenset(_ENGLISH.split()), "de": frozenset(_GERMAN.split())}


class Stemming:
    """One language's phrases as their Snowball stems."""

    def __init__(self, language: Language) -> None:
        self._stem = lru_cache(maxsize=200_000)(language.morphology.stem)
        self._stop_words = _STOP_WORDS.get(language.code, frozenset())

    def of(self, phrase: str) -> Stems:
        return tuple(map(self._stem, token_key(phrase)))

    def is_stop_word(self, phrase: str) -> bool:
        return self._stop_words.issuperset(token_key(phrase))

    def single_phrases(self, text: str, wanted: Container[Stems] | None = None) -> dict[Stems, Span]:
        """The phrases of whole words that the text has just once, or the `wanted` among them."""
        words, spans = folded_tokens(text)
        stems = tuple(map(self._stem, words))
        places: defaultdict[Stems, list[Span]] = defaultdict(list)
        for first in range(len(words)):
            for stop in range(first + 1, min(first + _LONGEST_TERM, len(words)) + 1):
                if wanted is None or stems[first:stop] in wanted:
                    places[stems[first:stop]].append(Span(spans[first][0], spans[stop - 1][1]))
        return {key: span for key, (span, *others) in places.items() if not others and _stands_alone(text, span)}


def _stands_alone(text: str, span: Span) -> bool:
    return not {"-", "'", "’"} & {text[span.start - 1 : span.start], text[span.end : span.end + 1]}
