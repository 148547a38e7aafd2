"""What the server holds, and how a request becomes a file job."""

import io
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from redraft.core.entries import Entry
from redraft.core.errors import RedraftError
from redraft.core.language_tags import Languages
from redraft.core.options import Device, Scope, Settings
from redraft.core.repeats import RepeatCache
from redraft.core.segments import Protection, Segment, TermResult
from redraft.editing.pipeline import Pipeline
from redraft.editing.surveying import surveyed
from redraft.formats.bilingual.units import Unit
from redraft.formats.language_choice import ANY_PAIR, Wanted, assumed
from redraft.formats.limits import MEGABYTE
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.jobs.coverage import covered_languages
from redraft.jobs.decisions import Decisions
from redraft.jobs.file_job import Editing, FileJob, Watch
from redraft.jobs.glossaries import Glossaries, NamedGlossary, NoTermsError
from redraft.jobs.outcomes import Edit
from redraft.jobs.pipelines import Pipelines
from redraft.jobs.reviewing import Reviewing
from redraft.jobs.run import Run
from redraft.jobs.warning_log import collecting_warnings
from redraft.models.scheduling import in_turn, segment_threads, side_by_side
from redraft.server.advice import NO_GLOSSARY, refuse_other_kinds
from redraft.server.layers import layered_glossary
from redraft.server.pattern_budget import PatternBudget
from redraft.server.uploads import Upload
from redraft.terms.glossary import Glossary

_REMEMBERED_CHOICES = 8


class Asked(NamedTuple):
    """What a request asks for. `names` picks among the server's glossaries. `offers_choices` is for the page.

    `indexed` glossaries outlive the request, and come before the uploaded ones.
    """

    settings: Settings
    languages: Wanted
    domain: str | None
    names: Iterable[str] | None
    entries: Sequence[Entry] = ()
    glossaries: Sequence[Upload] = ()
    only_checks: bool = False
    included: Container[Protection] = ()
    fuzzy: bool = False
    review: Upload | None = None
    offers_choices: bool = False
    indexed: Sequence[Glossary] = ()


class Service:
    """The segments of all requests share one set of threads, so that calls of the model are batched across them."""

    def __init__(self, model: str | None, device: Device, glossaries: Mapping[str, Path]) -> None:
        self._pipelines, self._threads = Pipelines(model, ANY_PAIR, device), segment_threads()
        told, self._paths = self._pipelines.wanted.target, glossaries
        self._glossaries = {name: NamedGlossary(path, told=told) for name, path in glossaries.items()}
        self._chosen = lru_cache(maxsize=_REMEMBERED_CHOICES)(self._choose)
        self.pair = assumed(self._pipelines.wanted)
        self._pipelines.of(self.pair)
        self.glossary_sizes = {name: self._size_of(name) for name in glossaries}
        self.languages = covered_languages(self._pipelines.sole_pair)

    def _size_of(self, name: str) -> int:
        try:
            return len(self._chosen((name,)).of(self.pair))
        except NoTermsError:
            return 0

    def with_names(self, message: str) -> str:
        """A client knows the server's glossaries by their names, and not by their paths."""
        for name, path in self._paths.items():
            message = re.sub(rf"(?<![^ (]){re.escape(str(path))}(?=[:,])", name.replace("\\", r"\\"), message)
        return message

    def usual_pair(self, asked: Asked) -> Languages:
        return assumed(self.wanted(asked.languages))

    def do_segments(self, asked: Asked, units: Sequence[Unit], watch: Watch) -> Run:
        job = self._job(asked, watch)
        job.do_segments(units)
        return self._finished(job.run, asked)

    def do_file(self, asked: Asked, upload: Upload, watch: Watch) -> tuple[Run, bytes]:
        refuse_other_kinds([upload], asked.glossaries)
        with upload.as_input() as (item, options), asked.review.saved() if asked.review else nullcontext() as review:
            decisions = Decisions([item.name], review)
            job, edited = replace(self._job(asked, watch, options, decisions), survey=surveyed), io.BytesIO()
            job.do_file(item, nullcontext(edited))
        with collecting_warnings(job.run.warnings):
            decisions.warn_of_unused()
        return self._finished(job.run, asked), edited.getvalue()

    def _finished(self, run: Run, asked: Asked) -> Run:
        has_terms = asked.entries or asked.indexed or asked.glossaries or self._names(asked) or run.summary.terms
        if run.summary.segments and asked.settings.scope == Scope.TERMS and not has_terms:
            run.warnings.append(NO_GLOSSARY)
        return run

    def wanted(self, asked: Wanted) -> Wanted:
        own = self._pipelines.wanted
        return Wanted(asked.source or own.source, asked.target or own.target)

    def glossary_for(self, asked: Asked, warnings: list[str]) -> Callable[[Languages], Glossary]:
        """The uploaded glossaries are opened at once, so that a broken one fails before any work."""
        with collecting_warnings(warnings):
            uploaded = Glossaries([_opened(upload, self.wanted(asked.languages).target) for upload in asked.glossaries])
        named = self._chosen(self._names(asked))
        # One of them may lack a domain that the other has.
        layers = [Glossaries([*uploaded.files, *named.files])] if asked.domain and uploaded.files else [uploaded, named]
        return partial(layered_glossary, asked.entries, asked.indexed, layers, asked.domain)

    def _job(
        self, asked: Asked, watch: Watch, options: ReadOptions = NO_OPTIONS, decisions: Decisions | None = None
    ) -> FileJob:
        wanted, budget = self.wanted(asked.languages), PatternBudget(asked.settings.protect)
        run = Run("check" if asked.only_checks else "edit")
        glossary_for = self.glossary_for(asked, run.warnings)
        edit, check = partial(self._edit, asked.settings, budget), partial(self._check, asked.settings, budget)
        if asked.only_checks:
            return FileJob(run, wanted, glossary_for, check, watch, options=options)
        reviewing = Reviewing(decisions or Decisions(()), self._pipeline, asked.settings, asked.offers_choices)
        editing = Editing(
            edit,
            partial(self._pipelines.require, asked.settings),
            reviewing.settle,
            asked.included,
            asked.fuzzy,
        )
        return FileJob(run, wanted, glossary_for, check, watch, editing, options)

    def _names(self, asked: Asked) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(self._glossaries if asked.names is None else asked.names))
        if unknown := [name for name in names if name not in self._glossaries]:
            known = ", ".join(self._glossaries) or "none"
            raise RedraftError(f"the server has no glossary '{unknown[0]}'; it has: {known}")
        return names

    def _choose(self, names: tuple[str, ...]) -> Glossaries:
        return Glossaries([self._glossaries[name] for name in names])

    def _edit(
        self,
        settings: Settings,
        budget: PatternBudget,
        segments: Iterable[Segment],
        pair: Languages,
        glossary: Glossary,
        total: int,
    ) -> Iterator[Edit]:
        return self._pipeline(pair).run_many(map(budget.admit, segments), glossary, settings, self._threads)

    def _check(
        self,
        settings: Settings,
        budget: PatternBudget,
        segments: Iterable[Segment],
        pair: Languages,
        glossary: Glossary,
    ) -> Iterator[tuple[TermResult, ...]]:
        check = partial(self._pipeline(pair).check, glossary=glossary, settings=settings)
        plain = (Segment(one.source, one.draft, one.glossary) for one in map(budget.admit, segments))
        return side_by_side(check, plain, RepeatCache(MEGABYTE), self._threads)

    def _pipeline(self, pair: Languages) -> Pipeline:
        # In turn, so that two requests do not load a language twice.
        return in_turn(partial(self._pipelines.of, pair))


def _opened(upload: Upload, told: str | None) -> NamedGlossary:
    with upload.saved() as path:
        return NamedGlossary(path, upload.options, told)
