"""How a request becomes a search for terms."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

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


def extract(
    service: Service, asked: Asked, files: Sequence[Upload], watch: Watch, top: int = USUAL_TOP
) -> tuple[list[Extraction], Reading]:
    refuse_other_kinds(files, asked.glossaries)
    wanted = service.wanted(asked.languages)
    job = DiscoveryJob(wanted, watch=watch)
    glossary_for = service.glossary_for(asked, job.warnings)
    for upload in with_source_files(files, wanted):
        saving_review = upload.reviewed.saved() if upload.reviewed else nullcontext()
        with upload.as_input() as (item, options), saving_review as reviewed, collecting_warnings(job.warnings):
            if found := post_edits(item.path, wanted, options, reviewed):
                job.read_segments(*found, item.name)
            else:
                job.read_file(item, replace(options, prefer_output=True))
    # Extracting asks one index for the known terms, so the layers become one glossary.
    return job.extractions(lambda pair: Glossary(glossary_for(pair)), top), Reading(job.files, job.warnings)


def find_inconsistencies(
    service: Service, languages: Wanted, files: Sequence[Upload], watch: Watch, top: int | None = None
) -> tuple[list[Consistency], Reading]:
    refuse_other_kinds(files, ())
    wanted = service.wanted(languages)
    job = DiscoveryJob(wanted, watch=watch)
    for upload in with_source_files(files, wanted):
        with upload.as_input() as (item, options):
            job.read_file(item, replace(options, prefer_output=True))
    return job.consistencies(top), Reading(job.files, job.warnings)
