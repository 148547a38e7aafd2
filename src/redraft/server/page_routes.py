"""The page, and the routes that only it uses. They change with it, so they are not in the schema."""

import base64
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fastapi import APIRouter, Request, Response, UploadFile

from redraft.core.errors import RedraftError
from redraft.models.scheduling import in_turn
from redraft.report.assets import linked_script, view_style
from redraft.report.view_data import view_data
from redraft.server.advice import NO_GLOSSARY, asks_for_columns, for_page
from redraft.server.forms import FileForm, TextOptions, read_upload
from redraft.server.previews import previews_of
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


@router.post("/page/edit")
async def edit(form: FileForm, request: Request, service: Served) -> Response:
    """Lines of progress, and then one with the edited `file` and its `run`, or with an `error`."""

    def worded(message: str) -> str:
        return for_page(service.with_names(message))

    def work(emit: Emit) -> None:
        due = 0.0

        def on_progress(done: int, total: int | None) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + _SECONDS_BETWEEN_NEWS
                emit({"done": done, "total": total})

        asked = form.asked._replace(offers_choices=True)
        try:
            run, content = service.do_file(asked, form.file, watching(request, on_progress))
        except RedraftError as error:
            emit({"error": worded(str(error)), "asksForColumns": asks_for_columns(str(error))})
            return
        if run.summary.segments and not run.summary.terms and NO_GLOSSARY not in run.warnings:
            run.warnings.append(f"{form.file.name}: no term of the glossary occurs in the source")
        data = in_turn(partial(view_data, run))
        data["files"][0]["name"], data["warnings"] = form.file.name, list(map(worded, run.warnings))
        emit({"run": data, "file": base64.b64encode(content).decode()})

    return JsonLines(work)


@router.post("/page/table")
async def table(file: UploadFile, options: TextOptions) -> Response:
    upload = await read_upload(file, options)
    try:
        return Json([preview._asdict() for preview in await on_own_thread(partial(previews_of, upload))])
    except RedraftError as error:
        return Json({"detail": for_page(str(error))}, 422)
