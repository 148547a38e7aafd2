"""The application, and running it."""

import logging
import socket
from collections.abc import Callable
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI, Request, Response, Security
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException

from redraft.core.errors import RedraftError
from redraft.formats.fields import describe_fault
from redraft.server import page_routes
from redraft.server.advice import for_routes
from redraft.server.gate import Gate, Rules, refusal_for
from redraft.server.gateway.gateway import Gateway
from redraft.server.gateway.routes import router as gateway_router
from redraft.server.metrics import Metrics
from redraft.server.routes import router
from redraft.server.schemas import Health
from redraft.server.service import Service
from redraft.server.working import Json


def create_app(service: Service, rules: Rules, gateway: Gateway | None = None) -> FastAPI:
    lifespan = (lambda _: gateway.running()) if gateway else None
    # FastAPI's own pages load their scripts from elsewhere.
    app = FastAPI(title="redraft", version=version("redraft"), docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.service, app.state.rules, app.state.metrics = service, rules, (metrics := Metrics())
    app.add_middleware(Gate, rules=rules, metrics=metrics)
    # The gate checks the key. This tells the schema of it.
    secured = [Security(HTTPBearer(auto_error=False))] if rules.api_key else []
    app.include_router(router, dependencies=secured)
    app.include_router(page_routes.router)
    if gateway:
        app.state.gateway = gateway
        app.include_router(gateway_router)

    @app.get("/healthz")
    async def health() -> Health:
        return Health(status="ok")

    @app.get("/metrics", include_in_schema=False)
    async def prometheus() -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        return refusal_for(request.scope, error)

    @app.exception_handler(RedraftError)
    async def unusable(_: Request, error: RedraftError) -> Response:
        return Json({"detail": for_routes(str(error))}, 422)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        if fault["type"] == "json_invalid":
            return Json({"detail": f"not valid JSON at character {fault['loc'][-1]}: {fault['ctx']['error']}"}, 400)
        if len(fault["loc"]) == 1:
            return Json({"detail": "the body must be a JSON object, sent as 'Content-Type: application/json'"}, 422)
        return Json({"detail": describe_fault(fault | {"loc": fault["loc"][1:]})}, 422)

    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise RedraftError(f"cannot listen on {host}, port {port}: {error.strerror or error}") from error
    # Connections inherit this. Without it an answer's body waits 40 ms for its headers to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def serve(app: FastAPI, listening: socket.socket, on_ready: Callable[[], None] = lambda: None) -> None:
    """Until SIGTERM or Ctrl-C, and then until the requests in flight are answered."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                on_ready()

    # These loggers quote what they read. A request's warnings go to its client alone.
    logging.getLogger("redraft").propagate = False
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    Server(uvicorn.Config(app, log_level="warning", access_log=False, server_header=False)).run([listening])
