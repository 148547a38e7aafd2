"""`redraft serve`."""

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
) -> None:
    """Edit and check over HTTP, and in a page for the browser."""
    from redraft.cli.allocation import return_freed_memory
    from redraft.server import app
    from redraft.server.gate import Rules, is_loopback
    from redraft.server.service import Service

    if not (api_key or is_loopback(host)):
        raise RedraftError(f"others could reach the address '{host}'; set an API key in REDRAFT_API_KEY")
    if api_key and not (api_key.isascii() and api_key.isprintable() and " " not in api_key):
        raise RedraftError("the API key must be ASCII, without spaces")
    return_freed_memory()
    service = Service(model, device, _named(glossary or []))
    application = app.create_app(service, Rules(api_key, max_body, max_queue))
    with app.listen(host, port) as listening:
        # Uvicorn passes the signal on once it has finished, which is a normal end.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        shown = f"[{host}]" if ":" in host else host
        typer.echo(f"redraft is serving at http://{shown}:{listening.getsockname()[1]}", err=True)
        app.serve(application, listening)


def _named(glossaries: list[str]) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for given in glossaries:
        is_named = "=" in given and not Path(given).exists()
        name, file = given.split("=", 1) if is_named else ("", given)
        if (name := name or Path(file).stem) in paths:
            raise RedraftError(f"two glossaries are called '{name}'; give one as NAME={file}")
        paths[name] = Path(file)
    return paths
