"""A phrase-based model in a folder, and its `PostEditor`."""

from collections.abc import Sequence
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.options import Device
from redraft.core.ports import Hint
from redraft.core.words import CHUNK, Word, tokenize
from redraft.learning.statistical.language_model import LanguageModel
from redraft.learning.statistical.tokens import join, places_of, split
from redraft.models.config import CONFIG_FILE, ModelConfig
from redraft.models.folder import read_packed
from redraft.models.kinds import LoadedModel
from redraft.research.combining.mert import Option
from redraft.research.phrase_based.decoder import FEATURES, KeyedWord, PhraseDecoder
from redraft.research.phrase_based.phrases import PhraseTable
from redraft.research.substitution import lexicon_of

TABLE_FILE, LANGUAGE_MODEL_FILE = "phrases.tsv.gz", "language-model.arpa.gz"


class PhraseModel(LoadedModel):
    def __init__(self, folder: Path, device: Device) -> None:
        super().__init__(folder)
        if list(self.config.weights) != list(FEATURES):
            raise InputError(folder / CONFIG_FILE, f"its 'weights' must be {', '.join(FEATURES)}, in that order")
        self.table = read_packed(folder / TABLE_FILE, PhraseTable.from_lines)
        self.language_model = read_packed(folder / LANGUAGE_MODEL_FILE, LanguageModel.from_lines)
        self.lexicon = lexicon_of(self)

    def bare_editor(self, config: ModelConfig) -> "PhraseEditor":
        return PhraseEditor(self, config)


class PhraseEditor:
    """It can keep a forced term that the draft has, but not put one in."""

    def __init__(self, model: PhraseModel, config: ModelConfig) -> None:
        self._lexicon, self._in_context = model.lexicon, config.preparation.kind == "word#source"
        self._decoder = PhraseDecoder(model.table, model.language_model, config.all_weights, config.beam)

    def post_edit(self, source: str, hints: Sequence[Hint], draft: str, forced: Sequence[str] = ()) -> str | None:
        return self._decoder.run(self._keyed(source, draft, forced))[0].text

    def options(self, source: str, hints: Sequence[Hint], draft: str) -> list[Option]:
        return self._decoder.run(self._keyed(source, draft))

    def words(self, text: str) -> list[Word]:
        return [Word(join(split(word)), span) for word, span in tokenize(text, CHUNK)]

    def _keyed(self, source: str, draft: str, forced: Sequence[str] = ()) -> list[KeyedWord]:
        words = split(draft)
        keys = self._lexicon.in_context(split(source), words) if self._in_context else words
        fixed = {at for term in forced for place in places_of(split(term), words) for at in place}
        return [KeyedWord(word, None if at in fixed else keys[at]) for at, word in enumerate(words)]
