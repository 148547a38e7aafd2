"""Moses tokenising and truecasing around a model that was trained on such text. Needs the `train` extra."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError
from redraft.core.ports import Hint
from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.words import cased_like
from redraft.formats.files import TextFile
from redraft.models.config import CASINGS_FILE, ModelConfig
from redraft.models.seq2seq.protocols import PostEditor

_FIRST_WORD = re.compile(r"\w\S*")


class Moses:
    """One language's rules. `casings` has the usual spelling of each lower-case word, for the start of a sentence."""

    def __init__(self, language: str, casings: Mapping[str, str]) -> None:
        from sacremoses import MosesDetokenizer, MosesTokenizer

        self.casings = casings
        self._tokenizer, self._detokenizer = MosesTokenizer(language), MosesDetokenizer(language)

    @classmethod
    def learnt(cls, language: str, texts: Iterable[str]) -> "Moses":
        """As in Moses, a word's spelling counts only where it does not open a sentence."""
        moses, counts = cls(language, {}), defaultdict[str, Counter[str]](Counter)
        for text in texts:
            for word in _FIRST_WORD.findall(moses.tokenised(text))[1:]:
                counts[word.lower()][word] += 1
        return cls(language, {word: spellings.most_common(1)[0][0] for word, spellings in counts.items()})

    def tokenised(self, text: str) -> str:
        return str(self._tokenizer.tokenize(text, escape=False, return_str=True))

    def prepared(self, text: str) -> str:
        return _FIRST_WORD.sub(lambda word: self.casings.get(word[0].lower(), word[0]), self.tokenised(text), count=1)

    def restored(self, output: str, draft: str) -> str:
        """The output with the draft's conventions: tokenised or not, and with a capital first or not."""
        if first := _FIRST_WORD.search(draft):
            output = _FIRST_WORD.sub(lambda word: cased_like(first[0], word[0]), output, count=1)
        if self.tokenised(draft).split() == draft.replace(PLACEHOLDER, f" {PLACEHOLDER} ").split():
            return output
        return str(self._detokenizer.detokenize(output.split(), unescape=False))


class MosesPair(NamedTuple):
    source: Moses
    target: Moses

    @classmethod
    def read(cls, folder: Path, config: ModelConfig) -> "MosesPair | None":
        if not config.preparation.moses:
            return None
        try:
            casings = json.loads(TextFile.read(folder / CASINGS_FILE).text)
            tables = zip(config.languages.codes, casings, strict=True)
            return cls(*(Moses(code, dict(table)) for code, table in tables))
        except (ValueError, TypeError) as error:
            raise InputError(folder / CASINGS_FILE, "is not a truecasing table for each language") from error

    def files(self) -> dict[str, bytes]:
        return {CASINGS_FILE: json.dumps([self.source.casings, self.target.casings]).encode()}

    def prepared_source(self, source: str, hints: Sequence[Hint]) -> tuple[str, list[Hint]]:
        prepared = self.source.prepared(source)
        # Preparing moves only the spaces.
        places = [index for index, character in enumerate(prepared) if character != " "] or [0]

        def moved(offset: int) -> int:
            return places[min(len("".join(source[:offset].split())), len(places) - 1)]

        return prepared, [
            Hint(Span(moved(span.start), moved(span.end - 1) + 1), self.target.tokenised(target), shown)
            for span, target, shown in hints
        ]


class MosesPostEditor:
    """A `PostEditor` for ordinary text, around one for prepared text."""

    def __init__(self, inner: PostEditor, moses: MosesPair) -> None:
        self._inner, self._moses = inner, moses
        self.words = inner.words

    def post_edit(self, source: str, hints: Sequence[Hint], draft: str, forced: Sequence[str] = ()) -> str | None:
        target = self._moses.target
        prepared = self._moses.prepared_source(source, hints)
        output = self._inner.post_edit(*prepared, target.prepared(draft), [target.tokenised(one) for one in forced])
        return output and target.restored(output, draft)
