"""The routes under /v1."""

import base64
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from redraft.core.segments import Status
from redraft.formats.language_choice import Wanted
from redraft.jobs.run import Run
from redraft.server import discovery_routes, schemas
from redraft.server.advice import for_routes
from redraft.server.forms import FileForm
from redraft.server.service import Asked, Service
from redraft.server.working import BYTES, Json, Served, attachment, on_own_thread, watching

_PROBLEMS = {
    400: "The body cannot be parsed.",
    401: "The API key is missing or wrong.",
    403: "The request comes from another site.",
    408: "The client stopped sending.",
    413: "The body is too large.",
    422: "A field or a file cannot be used.",
    429: "The queue is full.",
}

router = APIRouter(
    prefix="/v1", responses={code: {"model": schemas.Problem, "description": text} for code, text in _PROBLEMS.items()}
)
router.include_router(discovery_routes.router)


async def _segments_done(request: Request, service: Service, body: schemas.CheckRequest, only_checks: bool) -> Run:
    def work() -> Run:
        languages, entries = Wanted(body.source_lang, body.target_lang), [one.entry() for one in body.glossary]
        asked = Asked(body.settings(), languages, body.domain, body.glossaries, entries, only_checks=only_checks)
        usual = service.usual_pair(asked)
        units = [segment.unit(number, usual) for number, segment in enumerate(body.segments, start=1)]
        return service.do_segments(asked, units, watching(request))

    return await on_own_thread(work)


def _warnings(run: Run) -> list[str]:
    return list(map(for_routes, run.warnings))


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


async def _edited_file(form: FileForm, request: Request, service: Served) -> tuple[str, Run, bytes]:
    run, content = await on_own_thread(lambda: service.do_file(form.asked, form.file, watching(request)))
    return form.file.name, run, content


EditedFile = Annotated[tuple[str, Run, bytes], Depends(_edited_file)]


@router.post("/file", response_class=Response, responses={200: {"content": {BYTES: {}}}})
async def edit_file(edited: EditedFile) -> Response:
    """Edit a file, and get it back. The header Redraft-Summary has the totals, and Redraft-Warnings a JSON list."""
    name, run, content = edited
    return attachment(content, name, _warnings(run), **{"Redraft-Summary": str(run.summary)})


@router.post("/review", response_model=schemas.ReviewResponse)
async def review_file(edited: EditedFile) -> Response:
    """Edit a file, and get it back with its changes."""
    _, run, content = edited
    results = [schemas.Edited.of(one) for one in run.files[0].outcomes if one.result.changed or one.is_unresolved]
    file, warnings = base64.b64encode(content).decode(), _warnings(run)
    answer = schemas.ReviewResponse(summary=str(run.summary), results=results, file=file, warnings=warnings)
    return Json(answer.model_dump())


@router.get("/setup")
async def setup(request: Request, service: Served) -> schemas.Setup:
    """The languages, and the glossaries that were named at the start."""
    source, target = service.pair
    languages = [schemas.Language(**language._asdict()) for language in service.languages]
    return schemas.Setup(
        source_lang=source,
        target_lang=target,
        glossaries=service.glossary_sizes,
        languages=languages,
        max_body=request.app.state.rules.body,
    )
