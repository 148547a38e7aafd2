"""DeepL's routes for glossaries. Version 3 has several dictionaries in one; version 2 sees those with a single one."""

from collections.abc import Iterable
from functools import partial

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from redraft.core.language_tags import Languages
from redraft.server.gateway.bodies import DictionaryFields, GlossaryChanges, NewGlossary, Pair, SingleGlossary, read
from redraft.server.gateway.entries import read_entries
from redraft.server.gateway.gateway import Gateway, Running
from redraft.server.gateway.store import Dictionaries, Stored, no_dictionary
from redraft.server.working import Json, on_own_thread

router = APIRouter()


def _dictionaries(gateway: Gateway, given: Iterable[DictionaryFields]) -> Dictionaries:
    dictionaries = {}
    for fields in given:
        if not gateway.editor.repairs(fields.pair):
            raise HTTPException(400, f"unsupported glossary language pair: redraft repairs no terms for {fields.pair}")
        if fields.pair in dictionaries:
            raise HTTPException(400, f"there are two dictionaries for {fields.pair}")
        dictionaries[fields.pair] = read_entries(fields)
    return dictionaries


async def _created(gateway: Gateway, name: str, given: list[DictionaryFields]) -> Stored:
    return await on_own_thread(lambda: gateway.store.create(name, _dictionaries(gateway, given)))


async def _updated(gateway: Gateway, glossary: str, changes: GlossaryChanges, merges: bool) -> Stored:
    def update() -> Stored:
        return gateway.store.update(glossary, changes.name, _dictionaries(gateway, changes.dictionaries), merges)

    return await on_own_thread(update)


async def _entries(gateway: Gateway, glossary: str, pair: Languages) -> str:
    if (entries := await on_own_thread(partial(gateway.store.entries, glossary, pair))) is None:
        raise no_dictionary(404, pair)
    return entries


def _dictionary(glossary: Stored, pair: Languages) -> dict[str, object]:
    return {"source_lang": pair.source, "target_lang": pair.target, "entry_count": glossary.sizes[pair]}


def _head(glossary: Stored) -> dict[str, object]:
    return {"glossary_id": glossary.id, "name": glossary.name, "creation_time": glossary.created}


def _sole_pair(glossary: Stored) -> Languages:
    if len(glossary.sizes) != 1:
        raise HTTPException(400, f"the glossary has {len(glossary.sizes)} dictionaries; use /v3/glossaries")
    return next(iter(glossary.sizes))


def _in_v2(glossary: Stored) -> dict[str, object]:
    return _head(glossary) | {"ready": True} | _dictionary(glossary, _sole_pair(glossary))


def _in_v3(glossary: Stored) -> dict[str, object]:
    return _head(glossary) | {"dictionaries": [_dictionary(glossary, pair) for pair in glossary.sizes]}


@router.post("/v2/glossaries")
async def create_single(request: Request, gateway: Running) -> Response:
    body = await read(request, SingleGlossary)
    return Json(_in_v2(await _created(gateway, body.name, [body])), 201)


@router.get("/v2/glossaries")
async def list_single(gateway: Running) -> Response:
    return Json({"glossaries": [_in_v2(one) for one in await on_own_thread(gateway.store.all) if len(one.sizes) == 1]})


@router.get("/v2/glossaries/{glossary}")
async def get_single(glossary: str, gateway: Running) -> Response:
    return Json(_in_v2(await on_own_thread(partial(gateway.store.get, glossary))))


@router.get("/v2/glossaries/{glossary}/entries")
async def entries_of_single(glossary: str, gateway: Running) -> Response:
    pair = _sole_pair(await on_own_thread(partial(gateway.store.get, glossary)))
    return Response(await _entries(gateway, glossary, pair), media_type="text/tab-separated-values")


@router.delete("/v2/glossaries/{glossary}")
@router.delete("/v3/glossaries/{glossary}")
async def delete(glossary: str, gateway: Running) -> Response:
    await on_own_thread(partial(gateway.store.delete, glossary))
    return Response(status_code=204)


@router.post("/v3/glossaries")
async def create(request: Request, gateway: Running) -> Response:
    body = await read(request, NewGlossary)
    return Json(_in_v3(await _created(gateway, body.name, body.dictionaries)), 201)


@router.get("/v3/glossaries")
async def list_all(gateway: Running) -> Response:
    return Json({"glossaries": list(map(_in_v3, await on_own_thread(gateway.store.all)))})


@router.get("/v3/glossaries/{glossary}")
async def get(glossary: str, gateway: Running) -> Response:
    return Json(_in_v3(await on_own_thread(partial(gateway.store.get, glossary))))


@router.patch("/v3/glossaries/{glossary}")
async def change(glossary: str, request: Request, gateway: Running) -> Response:
    return Json(_in_v3(await _updated(gateway, glossary, await read(request, GlossaryChanges), merges=True)))


@router.get("/v3/glossaries/{glossary}/entries")
async def entries(glossary: str, request: Request, gateway: Running) -> Response:
    pair = (await read(request, Pair)).pair
    languages = {"source_lang": pair.source, "target_lang": pair.target}
    dictionary = languages | {"entries": await _entries(gateway, glossary, pair), "entries_format": "tsv"}
    return Json({"dictionaries": [dictionary]})


@router.put("/v3/glossaries/{glossary}/dictionaries")
async def replace_dictionary(glossary: str, request: Request, gateway: Running) -> Response:
    body = await read(request, DictionaryFields)
    changed = await _updated(gateway, glossary, GlossaryChanges(dictionaries=[body]), merges=False)
    return Json(_dictionary(changed, body.pair))


@router.delete("/v3/glossaries/{glossary}/dictionaries")
async def delete_dictionary(glossary: str, request: Request, gateway: Running) -> Response:
    await on_own_thread(partial(gateway.store.delete_dictionary, glossary, (await read(request, Pair)).pair))
    return Response(status_code=204)
