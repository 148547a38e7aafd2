"""Terms for a model that is never shown any: each takes the place of the word that translates its source."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from redraft.core.ports import Hint
from redraft.learning.statistical.lexicon import Lexicon
from redraft.learning.statistical.tokens import Tokens, join, places_of, split
from redraft.models.folder import LEXICON_FILE, read_packed
from redraft.models.kinds import LoadedModel
from redraft.models.seq2seq.protocols import PostEditor


def with_substitution(editor: PostEditor, model: LoadedModel) -> PostEditor:
    """A folder of format 2 has no lexicon, which leaves the terms to the editor."""
    return Substituting(editor, lexicon_of(model)) if (model.folder / LEXICON_FILE).exists() else editor


@lru_cache(maxsize=1)
def lexicon_of(model: LoadedModel) -> Lexicon:
    return read_packed(model.folder / LEXICON_FILE, Lexicon.from_lines)


class Substituting:
    """A `PostEditor` around another, which is left to mend the words around a forced term."""

    def __init__(self, inner: PostEditor, lexicon: Lexicon) -> None:
        self._inner, self._lexicon, self.words = inner, lexicon, inner.words

    def post_edit(self, source: str, hints: Sequence[Hint], draft: str, forced: Sequence[str] = ()) -> str | None:
        if not forced:
            return self._inner.post_edit(source, hints, draft)
        words = split(draft)
        for term, count in Counter(forced).items():
            words = self._with_term(source, [hint for hint in hints if hint.target == term], words, split(term), count)
        placed = [word.text for word in self.words(join(words))]
        output = (self._inner.post_edit(source, hints, join(words), forced) or "").split()
        # The model knows nothing of the term, and may move it or bring the old word back.
        held = [at for at, word in enumerate(placed) if any(part in word for term in forced for part in term.split())]
        is_sound = len(output) == len(placed) and all(output[at] == placed[at] for at in held)
        return " ".join(output if is_sound else placed)

    def _with_term(self, source: str, hints: Sequence[Hint], words: Tokens, term: Tokens, count: int) -> Tokens:
        present = places_of(term, words)
        columns = [at for span, *_ in hints for at in range(*(len(split(source[:edge])) for edge in span))]
        affinity = self._lexicon.links(split(source), words)[:, columns].sum(axis=1)
        affinity[[at for place in present for at in place]] = 0
        free = [int(at) for at in np.argsort(-affinity) if affinity[at] and words[at][0].isalnum()]
        for at in sorted(free[: max(count - len(present), 0)], reverse=True):
            words = (*words[:at], *term, *words[at + 1 :])
        return words
