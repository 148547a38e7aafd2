"""The routes under /v1."""

import base64
from collections.abc import AsyncIterator
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, File, Form, HTTPException, Request, Response, UploadFile

from redraft.core.options import Scope
from redraft.core.segments import Status
from redraft.formats.bilingual.jsonl import encoded
from redraft.formats.bilingual.units import Unit
from redraft.jobs.outcomes import Outcome
from redraft.jobs.summary import Summary
from redraft.server import schemas
from redraft.server.service import Service, Upload
from redraft.terms.glossary import Glossary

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


async def _finished(request: Request, work: AsyncIterator[Outcome]) -> tuple[list[Outcome], Summary]:
    outcomes, summary = [], Summary()
    async for outcome in work:
        if await request.is_disconnected():
            raise HTTPException(499, "the client has gone")
        outcomes.append(outcome)
        summary.add(outcome)
        request.app.state.metrics.count(outcome)
    return outcomes, summary


async def _segments(service: Service, body: schemas.CheckRequest) -> tuple[list[Unit], Glossary]:
    units = [segment.unit(number) for number, segment in enumerate(body.segments, start=1)]
    return units, await service.run(lambda: service.glossary((one.entry() for one in body.glossary), body.glossaries))


@router.post("/edit", response_model=schemas.EditResponse)
async def edit(body: schemas.EditRequest, request: Request, service: Served) -> Response:
    """Put the terms into some segments."""
    outcomes, summary = await _finished(request, service.outcomes(*await _segments(service, body), body.scope))
    return Json(schemas.EditResponse(summary=str(summary), results=list(map(schemas.Edited.of, outcomes))).model_dump())


@router.post("/check", response_model=schemas.CheckResponse)
async def check(body: schemas.CheckRequest, request: Request, service: Served) -> Response:
    """Say which terms some segments break."""
    outcomes, summary = await _finished(request, service.outcomes(*await _segments(service, body), None))
    results = [schemas.Checked(terms=list(outcome.result.terms)) for outcome in outcomes]
    return Json(schemas.CheckResponse(violations=summary.terms[Status.UNRESOLVED], results=results).model_dump())


async def _edited_file(
    request: Request,
    service: Served,
    file: Annotated[UploadFile, File(description="XLIFF, TMX, PO, XLSX, CSV, TSV or JSON Lines.")],
    glossary: Annotated[list[UploadFile] | None, File(description="Glossaries, preferred to the server's.")] = None,
    glossaries: Annotated[list[str] | None, Form(description=f"{schemas.NAMES_HELP} An empty name is none.")] = None,
    scope: Annotated[Scope, Form()] = Scope.TERMS,
) -> tuple[str, bytes, list[Outcome], Summary]:
    upload, *uploads = (Upload(one.filename or "", one.file) for one in (file, *(glossary or ())))
    names = None if glossaries is None else filter(None, glossaries)
    terms = await service.run(lambda: service.glossary(service.entries(uploads), names))
    document, units = await service.run(lambda: service.document(upload))
    outcomes, summary = await _finished(request, service.outcomes(units, terms, scope))
    content = await service.run(lambda: b"".join(document.render(outcome.result for outcome in outcomes)))
    return upload.name, content, outcomes, summary


EditedFile = Annotated[tuple[str, bytes, list[Outcome], Summary], Depends(_edited_file)]


@router.post("/file", response_class=Response, responses={200: {"content": {_BYTES: {}}}})
async def edit_file(edited: EditedFile) -> Response:
    """Edit a file, and get it back. The header Redraft-Summary has the totals."""
    name, content, _, summary = edited
    disposition = f"attachment; filename*=UTF-8''{quote(name[-200:], safe='', errors='replace')}"
    return Response(content, 200, {"Content-Disposition": disposition, "Redraft-Summary": str(summary)}, _BYTES)


@router.post("/review", response_model=schemas.ReviewResponse)
async def review_file(edited: EditedFile) -> Response:
    """Edit a file, and get it back with its changes."""
    _, content, outcomes, summary = edited
    results = [schemas.Edited.of(outcome) for outcome in outcomes if outcome.result.changed or outcome.is_unresolved]
    file = base64.b64encode(content).decode()
    return Json(schemas.ReviewResponse(summary=str(summary), results=results, file=file).model_dump())


@router.get("/setup")
async def setup(service: Served) -> schemas.Setup:
    """The model's languages, and the glossaries that were named at the start."""
    source, target = service.pipeline.languages
    sizes = {name: len(glossary) for name, glossary in service.glossaries.items()}
    return schemas.Setup(source_lang=source, target_lang=target, glossaries=sizes)
