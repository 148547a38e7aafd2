"""The library's entry point."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from os import PathLike

from redraft.core.entries import Entry
from redraft.core.errors import RedraftError
from redraft.core.language_tags import DEFAULT_PAIR, Languages
from redraft.core.options import Device, Scope
from redraft.core.segments import Result, Segment
from redraft.editing.draft_rewriter import DraftRewriter
from redraft.editing.forcing_rewriter import ForcingRewriter
from redraft.editing.pipeline import Pipeline
from redraft.editing.term_rewriter import TermRewriter
from redraft.models.config import ModelConfig
from redraft.models.folder import BUNDLED, find_folder
from redraft.models.kinds import LoadedModel, load_model
from redraft.models.scheduling import in_turn
from redraft.models.seq2seq.protocols import Model
from redraft.models.sessions import check_device
from redraft.terms.glossary import Glossary
from redraft.terms.matching import matcher_for


class Editor:
    """Post-edits drafts with one model. Get one from `Editor.load`."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] | None = None,
        *,
        source_lang: str | None = None,
        target_lang: str | None = None,
        device: str = Device.CPU,
    ) -> "Editor":
        """Load a model folder, a Hugging Face id, or the bundled model. Languages, if given, must be the model's."""
        return cls(load_pipeline(model, source_lang, target_lang, device))

    @property
    def source_lang(self) -> str:
        return self._pipeline.languages.source

    @property
    def target_lang(self) -> str:
        return self._pipeline.languages.target

    def edit(
        self, source: str, draft: str, glossary: Glossary | Iterable[Entry] | None = None, *, scope: str = Scope.TERMS
    ) -> Result:
        """Edit one segment."""
        return in_turn(partial(self._pipeline.run, Segment(source, draft), *_settings(glossary, scope)))[0]

    def edit_many(
        self,
        segments: Iterable[Segment],
        glossary: Glossary | Iterable[Entry] | None = None,
        *,
        scope: str = Scope.TERMS,
    ) -> Iterator[Result]:
        """Edit segments on all cores, lazily and in order. A segment's own entries are preferred to `glossary`."""
        return (result for result, _ in self._pipeline.run_many(segments, *_settings(glossary, scope)))


def _settings(glossary: Glossary | Iterable[Entry] | None, scope: str) -> tuple[Glossary, bool]:
    if scope not in list(Scope):
        raise RedraftError(f"the scope is 'terms' or 'full', not '{scope}'")
    return glossary if isinstance(glossary, Glossary) else Glossary(glossary or ()), scope == Scope.FULL


def load_pipeline(
    model: str | PathLike[str] | None, source_lang: str | None, target_lang: str | None, device: str = Device.CPU
) -> Pipeline:
    loaded = load_model(find_folder(model), check_device(device))
    covered = loaded.config.languages
    wanted = Languages(source_lang or covered.source, target_lang or covered.target)
    if wanted.codes != covered.codes:
        name = "the bundled model" if model is None else f"the model {model}"
        raise RedraftError(f"{name} covers {covered}, not {wanted}; choose a model for that pair")
    return pipeline_of(loaded, loaded.config)


def pipeline_of(model: LoadedModel, config: ModelConfig) -> Pipeline:
    matcher = matcher_for(config.languages)
    editor, language = model.post_editor(config), matcher.target_language
    aligner = (model.aligner or _bundled_for(model)) if language.has_repairs else None
    term_rewriter = TermRewriter(aligner, matcher) if aligner else ForcingRewriter(model.forcing(editor), language)
    draft_rewriter = DraftRewriter(editor, language, config.most_changed)
    return Pipeline(matcher, term_rewriter, draft_rewriter, expect_many=model.expect_many)


def _bundled_for(model: LoadedModel) -> Model | None:
    """A model that is never shown terms leaves them to the bundled one, if that covers its languages."""
    is_covered = model.config.languages.codes == DEFAULT_PAIR
    return _bundled().aligner if is_covered and not model.config.is_shown_terms else None


@cache
def _bundled() -> LoadedModel:
    return load_model(BUNDLED)
