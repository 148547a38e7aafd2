"""The library's entry point."""

from collections.abc import Iterable, Iterator
from functools import partial
from os import PathLike

from redraft.core.entries import Entry
from redraft.core.options import MIN_CONFIDENCE, Device, Scope, Settings
from redraft.core.segments import Result, Segment, TermResult
from redraft.editing.loading import load_pipeline
from redraft.editing.pipeline import Pipeline
from redraft.formats.language_choice import known_language
from redraft.models.scheduling import in_turn
from redraft.terms.glossary import Glossary


class Editor:
    """Post-edits drafts of one language pair. Get one from `Editor.load`."""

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
        """An editor for a pair, by default English to German. `model` is a model folder or a Hugging Face id."""
        return cls(load_pipeline(model, known_language(source_lang), known_language(target_lang), device))

    @property
    def source_lang(self) -> str:
        return self._pipeline.languages.source

    @property
    def target_lang(self) -> str:
        return self._pipeline.languages.target

    def edit(
        self,
        source: str,
        draft: str,
        glossary: Glossary | Iterable[Entry] | None = None,
        *,
        scope: str = Scope.TERMS,
        min_confidence: float = MIN_CONFIDENCE,
        only_forbidden: bool = False,
        protect: str | Iterable[str] = (),
    ) -> Result:
        """Edit one segment. What a regular expression in `protect` matches is treated as code."""
        settings = Settings(scope, min_confidence, only_forbidden, _patterns(protect))
        return in_turn(partial(self._pipeline.run, Segment(source, draft), _glossary(glossary), settings))[0]

    def edit_many(
        self,
        segments: Iterable[Segment],
        glossary: Glossary | Iterable[Entry] | None = None,
        *,
        scope: str = Scope.TERMS,
        min_confidence: float = MIN_CONFIDENCE,
        only_forbidden: bool = False,
        protect: str | Iterable[str] = (),
    ) -> Iterator[Result]:
        """Edit segments on all cores, lazily and in order. A segment's own entries are preferred to `glossary`."""
        settings = Settings(scope, min_confidence, only_forbidden, _patterns(protect))
        return (result for result, _ in self._pipeline.run_many(segments, _glossary(glossary), settings))

    def check(
        self,
        source: str,
        draft: str,
        glossary: Glossary | Iterable[Entry] | None = None,
        *,
        only_forbidden: bool = False,
        protect: str | Iterable[str] = (),
    ) -> tuple[TermResult, ...]:
        """Judge one segment's terms, and change nothing. Each that the draft breaks is unresolved."""
        settings = Settings(only_forbidden=only_forbidden, protect=_patterns(protect))
        return in_turn(partial(self._pipeline.check, Segment(source, draft), _glossary(glossary), settings))


def _patterns(protect: str | Iterable[str]) -> tuple[str, ...]:
    return (protect,) if isinstance(protect, str) else tuple(protect)


def _glossary(glossary: Glossary | Iterable[Entry] | None) -> Glossary:
    return glossary if isinstance(glossary, Glossary) else Glossary(glossary or ())
