"""The page, and the routes that only it uses. They change with it, so they are not in the schema."""

import base64
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from redraft.core.errors import RedraftError
from redraft.jobs.file_job import Watch
from redraft.models.scheduling import in_turn
from redraft.report.assets import linked_script, view_style
from redraft.report.discovery.glossary import extraction_bytes
from redraft.report.discovery.view_data import Reading, consistency_data, extraction_data
from redraft.report.records import Record
from redraft.report.view_data import view_data
from redraft.server.advice import NO_GLOSSARY, asks_for_columns, for_page
from redraft.server.discovering import Discovery
from redraft.server.forms import FileForm, FilesForm, FormLanguages, TermsForm, TextOptions, read_upload
from redraft.server.previews import previews_of
from redraft.server.service import Service
from redraft.server.source_files import source_numbers
from redraft.server.working import Emit, Json, JsonLines, Served, on_own_thread, watching

_FOLDER = Path(__file__).with_name("page")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_SECONDS_BETWEEN_NEWS = 0.2

router = APIRouter(include_in_schema=False)


def _serving(content: bytes, media_type: str) -> Callable[[], Response]:
    return lambda: Response(content, headers=_HEADERS, media_type=media_type)


router.get("/")(_serving((_FOLDER / "index.html").read_bytes(), "text/html"))
router.get("/page.css")(_serving(view_style(_FOLDER / "page.css"), "text/css"))
router.get("/page.js")(_serving(linked_script(_FOLDER / "main.js"), "text/javascript"))


def _with_progress(request: Request, service: Service, work: Callable[[Watch], Record]) -> Response:
    """Lines of progress, and then one with the work's `result`, or with an `error`."""

    def run(emit: Emit) -> None:
        due = 0.0

        def on_progress(done: int, total: int | None, name: str) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + _SECONDS_BETWEEN_NEWS
                emit({"done": done, "total": total, "name": name})

        try:
            emit({"result": work(watching(request, on_progress))})
        except RedraftError as error:
            emit({"error": _worded(service, [str(error)])[0], "asksForColumns": asks_for_columns(str(error))})

    return JsonLines(run)


def _worded(service: Service, messages: Iterable[str]) -> list[str]:
    return [for_page(service.with_names(message)) for message in messages]


def _reworded(service: Service, reading: Reading) -> Reading:
    return Reading(reading.files, _worded(service, reading.warnings), _worded(service, reading.errors))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


@router.post("/page/edit")
async def edit(form: FileForm, request: Request, service: Served) -> Response:
    def work(watch: Watch) -> Record:
        run, content = service.do_file(form.asked._replace(offers_choices=True), form.file, watch)
        if run.summary.segments and not run.summary.terms and NO_GLOSSARY not in run.warnings:
            run.warnings.append(f"{form.file.name}: no term of the glossary occurs in the source")
        data = in_turn(partial(view_data, run)) | {"warnings": _worded(service, run.warnings)}
        return {"run": data, "file": _base64(content)}

    return _with_progress(request, service, work)


@router.post("/page/extract")
async def extract(files: FilesForm, asked: TermsForm, request: Request, service: Served) -> Response:
    def work(watch: Watch) -> Record:
        found, reading = Discovery(service, files, watch, carries_on=True).extract(asked)
        data = extraction_data(found, _reworded(service, reading))
        suffixes = (".csv", ".xlsx", ".tbx") if data["terms"] else ()
        return data | {"glossaries": {suffix: _base64(extraction_bytes(found, suffix)) for suffix in suffixes}}

    return _with_progress(request, service, work)


@router.post("/page/consistency")
async def consistency(files: FilesForm, languages: FormLanguages, request: Request, service: Served) -> Response:
    def work(watch: Watch) -> Record:
        found, reading = Discovery(service, files, watch, carries_on=True).find_inconsistencies(languages)
        return consistency_data(found, _reworded(service, reading))

    return _with_progress(request, service, work)


@router.post("/page/sources")
async def sources(name: Annotated[list[str], Form()], languages: FormLanguages, service: Served) -> Response:
    return Json(await on_own_thread(partial(source_numbers, name, service.wanted(languages))))


@router.post("/page/table")
async def table(file: UploadFile, options: TextOptions) -> Response:
    upload = await read_upload(file, options)
    try:
        return Json([preview._asdict() for preview in await on_own_thread(partial(previews_of, upload))])
    except RedraftError as error:
        return Json({"detail": for_page(str(error))}, 422)
