"""Which models serve a language pair, and the pipeline that they make."""

from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

from redraft.core.errors import RedraftError
from redraft.core.language_tags import DEFAULT_PAIR, Languages
from redraft.core.options import Device
from redraft.editing.draft_rewriter import DraftRewriter
from redraft.editing.forcing_rewriter import ForcingRewriter
from redraft.editing.pipeline import Pipeline
from redraft.editing.proposing import Proposer
from redraft.editing.term_rewriter import TermRewriter
from redraft.models.config import ModelConfig
from redraft.models.encoder.aligner import EncoderAligner
from redraft.models.encoder.analyser import EncoderAnalyser
from redraft.models.encoder.config import is_encoder
from redraft.models.encoder.model import ALIGNED_LANGUAGES, BUNDLED_ENCODER, Encoder
from redraft.models.folder import BUNDLED, find_folder
from redraft.models.kinds import LoadedModel, load_model
from redraft.models.scheduling import in_background
from redraft.models.seq2seq.aligner import AttentionAligner
from redraft.models.seq2seq.ranker import TranslationRanker
from redraft.models.sessions import check_device
from redraft.terms.grading import Grader
from redraft.terms.judging import Judge
from redraft.terms.matching import matcher_for
from redraft.terms.reading import Models, Reader
from redraft.terms.weights import WEIGHTS_FILE, Weights

_REMEMBERED_PAIRS = 64


class PipelineLoader:
    """`model` may be an encoder, which serves any pair, or a model that was trained for its `sole_pair`."""

    def __init__(self, model: str | PathLike[str] | None, device: str = Device.CPU) -> None:
        folder, self._name, self._device = find_folder(model), model, check_device(device)
        names_encoder = folder != BUNDLED and is_encoder(folder)
        self._encoder_folder = folder if names_encoder else BUNDLED_ENCODER
        self._encoder = encoder_models(self._encoder_folder, self._device)
        self._trained = None if names_encoder or folder == BUNDLED else load_model(folder, self._device)
        self.sole_pair = self._trained.config.languages if self._trained else None
        self.pipeline = lru_cache(maxsize=_REMEMBERED_PAIRS)(self._pipeline)

    def load_encoder_ahead(self) -> None:
        """On a free core, while this one reads glossaries and word lists."""
        in_background(_encoder_in(self._encoder_folder, self._device).load_all)

    def require_pair(self, pair: Languages) -> None:
        if self.sole_pair and pair.codes != self.sole_pair.codes:
            cause = f"the model {self._name} covers {self.sole_pair}, not {pair}"
            raise RedraftError(f"{cause}; choose a model for that pair")

    def _pipeline(self, pair: Languages) -> Pipeline:
        self.require_pair(pair)
        if self._trained:
            return pipeline_of(self._trained, self._trained.config, self._encoder, pair)
        return pipeline_for(pair, self._encoder, self._device)


def load_pipeline(
    model: str | PathLike[str] | None, source_lang: str | None, target_lang: str | None, device: str = Device.CPU
) -> Pipeline:
    loader = PipelineLoader(model, device)
    usual = loader.sole_pair or DEFAULT_PAIR
    return loader.pipeline(Languages(source_lang or usual.source, target_lang or usual.target))


def pipeline_for(pair: Languages, encoder: Models, device: Device = Device.CPU) -> Pipeline:
    """With the bundled translation model too, if that covers the pair."""
    if pair.codes != DEFAULT_PAIR:
        return _assembled(pair, encoder)
    model = _bundled(device)
    return pipeline_of(model, model.config, encoder, pair)


def pipeline_of(
    model: LoadedModel, config: ModelConfig, encoder: Models | None = None, pair: Languages | None = None
) -> Pipeline:
    """`config` is the model's, or one with other settings for decoding. `pair` adds regions to its languages."""
    pair = pair or config.languages
    encoder, matcher = encoder or encoder_models(), matcher_for(pair)
    editor, language = model.post_editor(config), matcher.target_language
    draft_rewriter = DraftRewriter(editor, language, config.most_changed)
    if not (_is_aligned(config.languages) and language.grammar(encoder.analyser)):
        term_rewriter = ForcingRewriter(model.forcing(editor), language)
        return Pipeline(Judge(matcher, None), term_rewriter, draft_rewriter, model.expect_many)
    # A model that cannot align and rank translations leaves that to the bundled one, if that covers its languages.
    translator = model.translator or (
        _bundled(Device.CPU).translator if config.languages.codes == DEFAULT_PAIR else None
    )
    if translator:
        encoder = encoder._replace(ranker=TranslationRanker(translator), specialist=AttentionAligner(translator))
    terms = _assembled(pair, encoder)
    return Pipeline(terms.judge, terms.term_rewriter, draft_rewriter, model.expect_many)


def _assembled(pair: Languages, encoder: Models) -> Pipeline:
    matcher = matcher_for(pair)
    if not _is_aligned(pair):
        return Pipeline(Judge(matcher, None), None)
    language, reader = matcher.target_language, Reader(matcher, encoder)
    judge = Judge(matcher, reader)
    grammar = language.grammar(encoder.analyser) if language.code in encoder.analyser.languages else None
    proposer = Proposer(matcher, encoder.analyser, grammar, encoder.ranker) if grammar else None
    return Pipeline(judge, TermRewriter(judge, Grader(reader), proposer))


def _is_aligned(pair: Languages) -> bool:
    return ALIGNED_LANGUAGES.issuperset(pair.codes)


def encoder_models(folder: Path = BUNDLED_ENCODER, device: Device = Device.CPU) -> Models:
    """All pairs share them."""
    return _encoder_models(folder, device)


@lru_cache(maxsize=2)
def _encoder_models(folder: Path, device: Device) -> Models:
    encoder = _encoder_in(folder, device)
    aligner = EncoderAligner(encoder)
    # Another encoder gives other evidence, so its folder may have weights of its own.
    own = folder / WEIGHTS_FILE.name
    return Models(aligner, EncoderAnalyser(encoder), aligner, Weights.read(own if own.exists() else WEIGHTS_FILE))


@lru_cache(maxsize=2)
def _encoder_in(folder: Path, device: Device) -> Encoder:
    encoder = Encoder(folder, device)
    # A user's folder may be damaged, which has to show before any work starts.
    if folder != BUNDLED_ENCODER:
        encoder.load_all()
    return encoder


@cache
def _bundled(device: Device) -> LoadedModel:
    return load_model(BUNDLED, device)
