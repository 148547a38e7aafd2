"""Which models serve a language pair, and the pipeline that they make."""

from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

from redraft.core.errors import RedraftError
from redraft.core.language_tags import DEFAULT_PAIR, Languages
from redraft.core.options import Device
from redraft.core.ports import Ranker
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
from redraft.models.seq2seq.ranker import TranslationRanker
from redraft.models.sessions import check_device
from redraft.terms.grading import Grader
from redraft.terms.judging import Judge, Models
from redraft.terms.matching import matcher_for


def load_pipeline(
    model: str | PathLike[str] | None, source_lang: str | None, target_lang: str | None, device: str = Device.CPU
) -> Pipeline:
    """`model` may be an encoder, which serves any pair, or a model that was trained for one."""
    folder, on = find_folder(model), check_device(device)
    if folder == BUNDLED or is_encoder(folder):
        pair = Languages(source_lang or DEFAULT_PAIR.source, target_lang or DEFAULT_PAIR.target)
        encoder = encoder_models(BUNDLED_ENCODER if folder == BUNDLED else folder, on)
        if pair.codes != DEFAULT_PAIR:
            return _assembled(pair, encoder, None)
        return pipeline_of(bundled := _bundled(on), bundled.config, encoder)
    loaded = load_model(folder, on)
    covered = loaded.config.languages
    wanted = Languages(source_lang or covered.source, target_lang or covered.target)
    if wanted.codes != covered.codes:
        raise RedraftError(f"the model {model} covers {covered}, not {wanted}; choose a model for that pair")
    return pipeline_of(loaded, loaded.config, encoder_models(BUNDLED_ENCODER, on))


def pipeline_of(model: LoadedModel, config: ModelConfig, encoder: Models | None = None) -> Pipeline:
    """`config` is the model's, or one with other settings for decoding."""
    encoder, matcher = encoder or encoder_models(), matcher_for(config.languages)
    editor, language = model.post_editor(config), matcher.target_language
    draft_rewriter = DraftRewriter(editor, language, config.most_changed)
    if not (_is_aligned(config.languages) and language.grammar(encoder.analyser)):
        term_rewriter = ForcingRewriter(model.forcing(editor), language)
        return Pipeline(Judge(matcher, None), term_rewriter, draft_rewriter, model.expect_many)
    # A model that cannot rank translations leaves that to the bundled one, if that covers its languages.
    translator = model.translator or (
        _bundled(Device.CPU).translator if config.languages.codes == DEFAULT_PAIR else None
    )
    terms = _assembled(config.languages, encoder, TranslationRanker(translator) if translator else None)
    return Pipeline(terms.judge, terms.term_rewriter, draft_rewriter, model.expect_many)


def _assembled(pair: Languages, encoder: Models, ranker: Ranker | None) -> Pipeline:
    matcher = matcher_for(pair)
    if not _is_aligned(pair):
        return Pipeline(Judge(matcher, None), None)
    language, judge = matcher.target_language, Judge(matcher, encoder)
    grammar = language.grammar(encoder.analyser) if language.code in encoder.analyser.languages else None
    proposer = Proposer(matcher, encoder.analyser, grammar, ranker or encoder.ranker) if grammar else None
    return Pipeline(judge, TermRewriter(judge, Grader(matcher, encoder), proposer))


def _is_aligned(pair: Languages) -> bool:
    return ALIGNED_LANGUAGES.issuperset(pair.codes)


def encoder_models(folder: Path = BUNDLED_ENCODER, device: Device = Device.CPU) -> Models:
    """All pairs share them."""
    return _encoder_models(folder, device)


@lru_cache(maxsize=2)
def _encoder_models(folder: Path, device: Device) -> Models:
    encoder = Encoder(folder, device)
    aligner = EncoderAligner(encoder)
    return Models(aligner, EncoderAnalyser(encoder), aligner)


@cache
def _bundled(device: Device) -> LoadedModel:
    return load_model(BUNDLED, device)
