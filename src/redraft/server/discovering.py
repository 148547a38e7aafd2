"""How a request becomes a search for terms."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial

from redraft.core.errors import InputError
from redraft.formats.language_choice import Wanted
from redraft.jobs.discovery import DiscoveryJob
from redraft.jobs.file_job import Watch
from redraft.jobs.warning_log import collecting_warnings
from redraft.learning.corpus.post_edits import post_edits
from redraft.report.discovery.view_data import Reading
from redraft.server.advice import refuse_other_kinds
from redraft.server.service import Asked, Service
from redraft.server.source_files import with_source_files
from redraft.server.uploads import Upload
from redraft.terms.discovery.results import Consistency, Extraction
from redraft.terms.glossary import Glossary

USUAL_TOP = 500


@dataclass(frozen=True)
class Discovery:
    """If it `carries_on`, a file that cannot be read is only noted, unless no file can."""

    service: Service
    files: Sequence[Upload]
    watch: Watch
    carries_on: bool = False

    def extract(self, asked: Asked, top: int = USUAL_TOP) -> tuple[list[Extraction], Reading]:
        refuse_other_kinds((), asked.glossaries)
        wanted = self.service.wanted(asked.languages)
        job = DiscoveryJob(wanted, watch=self.watch)
        glossary_for = self.service.glossary_for(asked, job.warnings)
        reading = self._read(job, wanted, partial(_read_post_edits, job, wanted))
        # Extracting asks one index for the known terms, so the layers become one glossary.
        return job.extractions(lambda pair: Glossary(glossary_for(pair)), top), reading

    def find_inconsistencies(self, languages: Wanted, top: int | None = None) -> tuple[list[Consistency], Reading]:
        wanted = self.service.wanted(languages)
        job = DiscoveryJob(wanted, watch=self.watch)
        reading = self._read(job, wanted, partial(_read_translations, job))
        return job.consistencies(top), reading

    def _read(self, job: DiscoveryJob, wanted: Wanted, read: Callable[[Upload], None]) -> Reading:
        errors = []
        for upload in with_source_files(self.files, wanted):
            try:
                refuse_other_kinds([upload], ())
                read(upload)
            except InputError as error:
                if not self.carries_on:
                    raise
                errors.append(error)
        if errors and not job.files:
            raise errors[0]
        return Reading(job.files, job.warnings, list(map(str, errors)))


def _read_translations(job: DiscoveryJob, upload: Upload) -> None:
    with upload.as_input() as (item, options):
        job.read_file(item, replace(options, prefer_output=True))


def _read_post_edits(job: DiscoveryJob, wanted: Wanted, upload: Upload) -> None:
    """A file without a reviewed version is read as plain translations."""
    saving_review = upload.reviewed.saved() if upload.reviewed else nullcontext()
    with upload.as_input() as (item, options), saving_review as reviewed, collecting_warnings(job.warnings):
        found = post_edits(item.path, wanted, options, reviewed)
    if found:
        job.read_segments(*found, item.name)
    else:
        _read_translations(job, upload)
