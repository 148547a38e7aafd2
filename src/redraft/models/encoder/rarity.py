"""How rare a word is in general text, by the probabilities that the encoder's tokenizer has learnt from the web."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from redraft.models.encoder.pieces import PIECES_FILE

# A word's further pieces are far likelier after its first than they are alone.
_SHARE_OF_FURTHER_PIECES = 0.25


@cache
def rarity_by(folder: Path) -> Callable[[str], float]:
    """In nats: about 10 for "time", 12 for "key" and 17 for "repository"."""
    processor = SentencePieceProcessor(model_proto=(folder / PIECES_FILE).read_bytes())

    @lru_cache(maxsize=50_000)
    def rarity(word: str) -> float:
        pieces = processor.encode(word.encode(errors="replace").decode())
        rarest, *others = sorted((-float(processor.get_score(piece)) for piece in pieces), reverse=True) or [0.0]
        return rarest + _SHARE_OF_FURTHER_PIECES * sum(others)

    return rarity
