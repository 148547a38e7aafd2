"""The library's entry point."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike

from redraft.editing.draft_rewriter import DraftRewriter
from redraft.editing.pipeline import Pipeline
from redraft.editing.term_rewriter import TermRewriter
from redraft.errors import RedraftError
from redraft.formats.columns import language_code
from redraft.runtime.folder import find_folder
from redraft.runtime.onnx_model import OnnxModel
from redraft.segment import Entry, Result, Scope, Segment, Status, TermResult
from redraft.terminology.glossary import Glossary
from redraft.terminology.languages import language_for
from redraft.terminology.matching import Matcher


class Editor:
    """Post-edits drafts with one model. Get one from `Editor.load`."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    @classmethod
    def load(
        cls, model: str | PathLike[str] | None = None, *, source_lang: str | None = None, target_lang: str | None = None
    ) -> "Editor":
        """Load a model folder, a Hugging Face id, or the bundled model. Languages, if given, must be the model's."""
        loaded = OnnxModel(find_folder(model))
        covered = loaded.config.source_lang, loaded.config.target_lang
        wanted = source_lang or covered[0], target_lang or covered[1]
        if list(map(language_code, wanted)) != list(map(language_code, covered)):
            name = "the bundled model" if model is None else f"the model {model}"
            raise RedraftError(
                f"{name} covers {' to '.join(covered)}, not {' to '.join(wanted)}; choose a model for that pair"
            )
        matcher = Matcher(*map(language_for, covered))
        return cls(Pipeline(matcher, TermRewriter(loaded, matcher), DraftRewriter(loaded, matcher.target_language)))

    @property
    def source_lang(self) -> str:
        return self._pipeline.matcher.source_language.code

    @property
    def target_lang(self) -> str:
        return self._pipeline.matcher.target_language.code

    def edit(
        self, source: str, draft: str, glossary: Glossary | Iterable[Entry] | None = None, *, scope: str = Scope.TERMS
    ) -> Result:
        """Edit one segment."""
        return next(self.edit_many([Segment(source, draft)], glossary, scope=scope))

    def edit_many(
        self,
        segments: Iterable[Segment],
        glossary: Glossary | Iterable[Entry] | None = None,
        *,
        scope: str = Scope.TERMS,
    ) -> Iterator[Result]:
        """Edit segments lazily and in order. A segment's own entries are preferred to those of `glossary`."""
        if scope not in list(Scope):
            raise RedraftError(f"the scope is 'terms' or 'full', not '{scope}'")
        shared = glossary if isinstance(glossary, Glossary) else Glossary(glossary or ())
        return (self._edit(segment, shared, scope == Scope.FULL) for segment in segments)

    def _edit(self, segment: Segment, shared: Glossary, full: bool) -> Result:
        indexes = [Glossary(segment.glossary).index, shared.index]
        result = self._pipeline.run(segment.source, segment.draft, indexes, full)
        # A segment's own entries were chosen for it, so those that do not occur are worth a word.
        seen = {term.source.lower() for term in result.terms}
        absent = {
            entry.source.lower(): entry for entry in reversed(segment.glossary) if entry.source.lower() not in seen
        }
        reason = "the source does not have this term"
        unused = [TermResult(entry.source, entry.target, Status.SKIPPED, reason) for entry in reversed(absent.values())]
        return replace(result, terms=(*result.terms, *unused))
