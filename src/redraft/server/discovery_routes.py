"""The routes that find terms in translations."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Request, Response

from redraft.jobs.discovery_records import consistency_record, extraction_record
from redraft.report.discovery.glossary import extraction_bytes
from redraft.report.discovery.writing import consistency_report
from redraft.server.advice import for_routes
from redraft.server.discovering import USUAL_TOP, Discovery
from redraft.server.discovery_schemas import ConsistencyResponse, ExtractResponse
from redraft.server.forms import FilesForm, FormLanguages, ReviewedFilesForm, TermsForm
from redraft.server.working import BYTES, Json, Served, attachment, on_own_thread, watching

_TOP_HELP = "List only this many for each language pair."
_OR_A_FILE: dict[int | str, dict[str, Any]] = {200: {"content": {BYTES: {}}}}
_FORMAT_HELP = "Any but `json` gives a file, with the warnings as a JSON list in the header Redraft-Warnings."

router = APIRouter()


@router.post("/extract", response_model=ExtractResponse, responses=_OR_A_FILE)
async def extract(
    files: ReviewedFilesForm,
    asked: TermsForm,
    request: Request,
    service: Served,
    top: Annotated[int, Form(ge=1, description=_TOP_HELP)] = USUAL_TOP,
    format: Annotated[Literal["json", "csv", "tbx", "xlsx"], Form(description=_FORMAT_HELP)] = "json",
) -> Response:
    """Extract a glossary from translated files, without the terms that the glossaries have."""

    def work() -> Response:
        found, reading = Discovery(service, files, watching(request)).extract(asked, top)
        warnings = [for_routes(service.with_names(warning)) for warning in reading.warnings]
        if format == "json":
            return Json(extraction_record(found) | {"warnings": warnings})
        return attachment(extraction_bytes(found, f".{format}"), f"terms.{format}", warnings)

    return await on_own_thread(work)


@router.post("/consistency", response_model=ConsistencyResponse, responses=_OR_A_FILE)
async def consistency(
    files: FilesForm,
    languages: FormLanguages,
    request: Request,
    service: Served,
    top: Annotated[int | None, Form(ge=1, description=_TOP_HELP)] = None,
    format: Annotated[Literal["json", "html", "csv", "xlsx"], Form(description=_FORMAT_HELP)] = "json",
) -> Response:
    """List the terms that translated files render in several ways, and the targets that several terms share."""

    def work() -> Response:
        found, reading = Discovery(service, files, watching(request)).find_inconsistencies(languages, top)
        warnings = list(map(for_routes, reading.warnings))
        if format == "json":
            return Json(consistency_record(found) | {"warnings": warnings})
        report = consistency_report(found, reading._replace(warnings=warnings), f".{format}")
        return attachment(report, f"consistency.{format}", warnings)

    return await on_own_thread(work)
