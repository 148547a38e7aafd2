"""`redraft serve`."""

import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.common import Model
from redraft.cli.jobs import ModelDevice
from redraft.core.errors import RedraftError
from redraft.core.options import Device


def serve(
    glossary: Annotated[
        list[str] | None,
        typer.Option("--glossary", "-g", help="A glossary file, or NAME=FILE. Repeat it; the first is preferred."),
    ] = None,
    model: Model = None,
    device: ModelDevice = Device.CPU,
    host: Annotated[str, typer.Option(help="Any address but loopback needs an API key.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    api_key: Annotated[
        str | None, typer.Option(envvar="REDRAFT_API_KEY", help="Clients must send this as a bearer token.")
    ] = None,
    max_body: Annotated[int, typer.Option(min=1, help="The largest request, in MB.")] = 16,
    max_queue: Annotated[int, typer.Option(min=1, help="The most requests waiting or being worked on.")] = 64,
    engine: Annotated[
        str | None,
        typer.Option(
            envvar="REDRAFT_ENGINE",
            metavar="KIND=URL",
            help="Speak DeepL's API, and post-edit what this engine translates. The kind is deepl, libretranslate, "
            "openai or apertium. Put its key in REDRAFT_ENGINE_KEY.",
        ),
    ] = None,
    engine_model: Annotated[
        str | None,
        typer.Option(envvar="REDRAFT_ENGINE_MODEL", help="For the kind openai.", show_default="its only one"),
    ] = None,
    engine_timeout: Annotated[float, typer.Option(min=0.1, help="The seconds for one call of the engine.")] = 60,
    glossary_store: Annotated[
        Path | None,
        typer.Option(
            envvar="REDRAFT_GLOSSARY_STORE",
            help="The SQLite file for the glossaries that DeepL's clients make.",
            show_default="in your settings folder",
        ),
    ] = None,
) -> None:
    """Edit and check over HTTP, in a page for the browser, and as a gateway to a translation engine."""
    from redraft.cli.allocation import return_freed_memory
    from redraft.server import app
    from redraft.server.gate import Rules, is_loopback
    from redraft.server.gateway.engines.kinds import open_engine
    from redraft.server.gateway.gateway import Gateway
    from redraft.server.gateway.store import Store
    from redraft.server.service import Service

    if not (api_key or is_loopback(host)):
        raise RedraftError(f"others could reach the address '{host}'; set an API key in REDRAFT_API_KEY")
    if api_key and not (api_key.isascii() and api_key.isprintable() and " " not in api_key):
        raise RedraftError("the API key must be ASCII, without spaces")
    behind = None
    if engine is not None:
        opened = open_engine(engine, os.environ.get("REDRAFT_ENGINE_KEY"), engine_model, engine_timeout)
        behind = opened, Store(glossary_store or Path(typer.get_app_dir("redraft"), "glossaries.sqlite"))
    return_freed_memory()
    service = Service(model, device, _named(glossary or []))
    gateway = Gateway(service, *behind) if behind else None
    application = app.create_app(service, Rules(api_key, max_body, max_queue), gateway)
    with app.listen(host, port) as listening:
        # Uvicorn passes the signal on once it has finished, which is a normal end.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        shown = f"[{host}]" if ":" in host else host
        url = f"http://{shown}:{listening.getsockname()[1]}"
        app.serve(application, listening, lambda: typer.echo(f"redraft is serving at {url}", err=True))


def _named(glossaries: list[str]) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for given in glossaries:
        is_named = "=" in given and not Path(given).exists()
        name, file = given.split("=", 1) if is_named else ("", given)
        if (name := name or Path(file).stem) in paths:
            raise RedraftError(f"two glossaries are called '{name}'; give one as NAME={file}")
        paths[name] = Path(file)
    return paths
