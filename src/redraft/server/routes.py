"""The routes under /v1."""

import base64
from collections.abc import Callable, Generator, Iterable
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

import anyio
from fastapi import APIRouter, Depends, File, Form, HTTPException, Request, Response, UploadFile

from redraft.core.options import MIN_CONFIDENCE, Scope, Settings
from redraft.core.segments import Status
from redraft.formats.bilingual.jsonl import LanguageTag, encoded
from redraft.formats.language_choice import Wanted
from redraft.jobs.file_job import Watch
from redraft.jobs.outcomes import Outcome
from redraft.jobs.run import Run
from redraft.server import schemas
from redraft.server.service import Asked, Service, Upload, without_folder

T = TypeVar("T")

_PROBLEMS = {
    400: "The body cannot be parsed.",
    401: "The API key is missing or wrong.",
    403: "The request comes from another site.",
    408: "The client stopped sending.",
    413: "The body is too large.",
    422: "A field or a file cannot be used.",
    429: "The queue is full.",
}
_BYTES = "application/octet-stream"

router = APIRouter(
    prefix="/v1", responses={code: {"model": schemas.Problem, "description": text} for code, text in _PROBLEMS.items()}
)


class Json(Response):
    """Any text can go back out, even half a surrogate pair."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return encoded(content)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]


async def _on_own_thread(request: Request, work: Callable[[Watch], T]) -> T:
    """The gate bounds the number of requests, so none has to wait for a thread."""

    def watch(outcomes: Iterable[Outcome], total: int | None, name: str) -> Generator[Outcome, None, None]:
        for outcome in outcomes:
            if anyio.from_thread.run(request.is_disconnected):
                raise HTTPException(499, "the client has gone")
            request.app.state.metrics.count(outcome)
            yield outcome

    return await anyio.to_thread.run_sync(work, watch, limiter=anyio.CapacityLimiter(1))


async def _segments_done(request: Request, service: Service, body: schemas.CheckRequest, only_checks: bool) -> Run:
    def work(watch: Watch) -> Run:
        languages, entries = Wanted(body.source_lang, body.target_lang), [one.entry() for one in body.glossary]
        asked = Asked(body.settings(), languages, body.domain, body.glossaries, entries, only_checks=only_checks)
        usual = service.usual_pair(asked)
        units = [segment.unit(number, usual) for number, segment in enumerate(body.segments, start=1)]
        return service.do_segments(asked, units, watch)

    return await _on_own_thread(request, work)


def _warnings(run: Run) -> list[str]:
    return list(map(without_folder, run.warnings))


@router.post("/edit", response_model=schemas.EditResponse)
async def edit(body: schemas.EditRequest, request: Request, service: Served) -> Response:
    """Put the terms into some segments."""
    run = await _segments_done(request, service, body, only_checks=False)
    results = [schemas.Edited.of(outcome) for outcome in run.files[0].outcomes]
    return Json(schemas.EditResponse(summary=str(run.summary), results=results, warnings=_warnings(run)).model_dump())


@router.post("/check", response_model=schemas.CheckResponse)
async def check(body: schemas.CheckRequest, request: Request, service: Served) -> Response:
    """Say which terms some segments break."""
    run = await _segments_done(request, service, body, only_checks=True)
    answer = schemas.CheckResponse(
        violations=run.summary.terms[Status.UNRESOLVED],
        doubtful=run.summary.doubtful,
        results=[
            schemas.Checked(terms=list(map(schemas.CheckedTerm.of, one.shown_terms))) for one in run.files[0].outcomes
        ],
        warnings=_warnings(run),
    )
    return Json(answer.model_dump())


async def _edited_file(
    request: Request,
    service: Served,
    file: Annotated[UploadFile, File(description="XLIFF, TMX, PO, XLSX, CSV, TSV or JSON Lines.")],
    glossary: Annotated[list[UploadFile] | None, File(description="Glossaries, preferred to the server's.")] = None,
    glossaries: Annotated[list[str] | None, Form(description=f"{schemas.NAMES_HELP} An empty name is none.")] = None,
    scope: Annotated[Scope, Form()] = Scope.TERMS,
    source_lang: Annotated[LanguageTag, Form()] = None,
    target_lang: Annotated[LanguageTag, Form()] = None,
    min_confidence: Annotated[float, Form(ge=0, le=1)] = MIN_CONFIDENCE,
    only_forbidden: Annotated[bool, Form()] = False,
    protect: Annotated[
        list[schemas.Pattern] | None, Form(max_length=schemas.MOST_PATTERNS, description=schemas.PROTECT_HELP)
    ] = None,
    domain: Annotated[str | None, Form(description=schemas.DOMAIN_HELP)] = None,
) -> tuple[str, Run, bytes]:
    upload, *uploads = (Upload(one.filename or "", one.file) for one in (file, *(glossary or ())))
    names = None if glossaries is None else [name for name in glossaries if name]
    settings = Settings(scope, min_confidence, only_forbidden, tuple(protect or ()))
    asked = Asked(settings, Wanted(source_lang, target_lang), domain, names, glossaries=uploads)
    run, content = await _on_own_thread(request, lambda watch: service.do_file(asked, upload, watch))
    return upload.name, run, content


EditedFile = Annotated[tuple[str, Run, bytes], Depends(_edited_file)]


@router.post("/file", response_class=Response, responses={200: {"content": {_BYTES: {}}}})
async def edit_file(edited: EditedFile) -> Response:
    """Edit a file, and get it back. The header Redraft-Summary has the totals."""
    name, run, content = edited
    disposition = f"attachment; filename*=UTF-8''{quote(name[-200:], safe='', errors='replace')}"
    return Response(content, 200, {"Content-Disposition": disposition, "Redraft-Summary": str(run.summary)}, _BYTES)


@router.post("/review", response_model=schemas.ReviewResponse)
async def review_file(edited: EditedFile) -> Response:
    """Edit a file, and get it back with its changes."""
    _, run, content = edited
    results = [schemas.Edited.of(one) for one in run.files[0].outcomes if one.result.changed or one.is_unresolved]
    file, warnings = base64.b64encode(content).decode(), _warnings(run)
    answer = schemas.ReviewResponse(summary=str(run.summary), results=results, file=file, warnings=warnings)
    return Json(answer.model_dump())


@router.get("/setup")
async def setup(service: Served) -> schemas.Setup:
    """The languages, and the glossaries that were named at the start."""
    source, target = service.pair
    languages = [schemas.Language(**language._asdict()) for language in service.languages]
    return schemas.Setup(source_lang=source, target_lang=target, glossaries=service.glossary_sizes, languages=languages)
