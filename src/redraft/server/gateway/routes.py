"""DeepL's routes for translating, and for asking what can be translated. DeepL's own documents describe them."""

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from redraft.core.language_tags import Languages
from redraft.server.gateway import glossary_routes
from redraft.server.gateway.bodies import LanguageType, Order, Resource, read
from redraft.server.gateway.gateway import Running
from redraft.server.gateway.languages import Offer, name_of
from redraft.server.working import Json

_STABLE = {"status": "stable"}
_UNSUPPORTED = {
    "/v2/document": "translating documents",
    "/v2/write": "improving text",
    "/v2/admin": "managing keys",
    "/v3/style_rules": "style rules",
    "/v3/translation_memories": "translation memories",
    "/v3/voice": "translating speech",
}

router = APIRouter(include_in_schema=False)
router.include_router(glossary_routes.router)


@router.post("/v2/translate")
async def translate(request: Request, gateway: Running) -> Response:
    order = await read(request, Order)
    translations = []
    for source, draft in zip(order.text, await gateway.translate(order, request), strict=True):
        translation: dict[str, object] = {"detected_source_language": draft.source.upper(), "text": draft.text}
        if order.show_billed_characters:
            translation["billed_characters"] = len(source) if draft.billed is None else draft.billed
        if draft.model_type:
            translation["model_type_used"] = draft.model_type
        translations.append(translation)
    return Json({"translations": translations})


@router.api_route("/v2/usage", methods=["GET", "POST"])
async def usage(gateway: Running) -> Response:
    return Json(await gateway.engine.usage())


@router.api_route("/v2/languages", methods=["GET", "POST"])
async def languages(request: Request, gateway: Running) -> Response:
    asked, offer = await read(request, LanguageType), await gateway.engine.offer()
    if asked.type == "source":
        return Json([{"language": tag.upper(), "name": name_of(tag)} for tag in offer.sources])
    formal = offer.formal
    return Json(
        [{"language": tag.upper(), "name": name_of(tag), "supports_formality": tag in formal} for tag in offer.targets]
    )


@router.get("/v3/languages")
async def languages_of_resource(request: Request, gateway: Running) -> Response:
    """A resource that is not supported has no languages."""
    resource, editor = (await read(request, Resource)).resource, gateway.editor
    offer = Offer([], [])
    if resource == "translate_text":
        offer = await gateway.engine.offer()
    elif resource == "glossary":
        offer = Offer(editor.sources, editor.targets)

    def features(tag: str) -> dict[str, object]:
        has = {
            "auto_detection": tag in offer.sources,
            "formality": tag in offer.formal,
            "glossary": tag.partition("-")[0] in editor.targets,
            "tag_handling": True,
        }
        return {name: _STABLE for name in has if has[name] and resource == "translate_text"}

    def described(tag: str) -> dict[str, object]:
        usable = {"usable_as_source": tag in offer.sources, "usable_as_target": tag in offer.targets}
        return {"lang": tag, "name": name_of(tag), **_STABLE, **usable, "features": features(tag)}

    return Json(list(map(described, sorted({*offer.sources, *offer.targets}))))


@router.get("/v2/glossary-language-pairs")
async def glossary_language_pairs(gateway: Running) -> Response:
    editor = gateway.editor
    pairs = filter(editor.repairs, (Languages(one, other) for one in editor.sources for other in editor.targets))
    return Json({"supported_languages": [{"source_lang": one, "target_lang": other} for one, other in pairs]})


async def _refuse(request: Request) -> Response:
    feature = next(feature for path, feature in _UNSUPPORTED.items() if request.url.path.startswith(path))
    raise HTTPException(404, f"this gateway does not support {feature}")


for _path in _UNSUPPORTED:
    router.add_api_route(_path + "{rest:path}", _refuse, methods=["GET", "POST", "PUT", "PATCH", "DELETE"])
