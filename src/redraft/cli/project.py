"""How a command takes its files and options from the project's settings.

A command declares `config: Config` and `no_config: NoConfig`, and passes its files through `with_project`.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from redraft.core.errors import InputError, RedraftError

if TYPE_CHECKING:
    from redraft.jobs import config as settings
    from redraft.jobs.inputs import RunFiles

_NAMED, _IGNORED, _LOADED = "redraft.config_path", "redraft.no_config", "redraft.config"
_PANEL = "Project"


def _note_path(context: typer.Context, path: Path | None) -> Path | None:
    context.meta[_NAMED] = path
    _load(context)
    return path


def _note_ignored(context: typer.Context, is_ignored: bool) -> bool:
    context.meta[_IGNORED] = is_ignored
    _load(context)
    return is_ignored


# Eager options are read before the others, and so can set their defaults.
Config = Annotated[
    Path | None,
    typer.Option(
        help="The project's settings.",
        metavar="FILE",
        show_default="the nearest redraft.toml or pyproject.toml",
        callback=_note_path,
        is_eager=True,
        rich_help_panel=_PANEL,
    ),
]
NoConfig = Annotated[
    bool,
    typer.Option("--no-config", help="Ignore them.", callback=_note_ignored, is_eager=True, rich_help_panel=_PANEL),
]


def _load(context: typer.Context) -> None:
    """The two options come in either order, and this waits for both."""
    if _NAMED not in context.meta or _IGNORED not in context.meta:
        return
    path = context.meta[_NAMED]
    if context.meta[_IGNORED]:
        if path:
            raise RedraftError("give either --config or --no-config")
        return
    from redraft.jobs.config import find_config, read_config

    if config := read_config(Path(path)) if path else find_config():
        context.meta[_LOADED], context.default_map = config, _defaults(config)
        _try_reading_options(context, config)


def _try_reading_options(context: typer.Context, config: "settings.Config") -> None:
    """These options check their own values, but would not say that a bad one is from the file."""
    for option in context.command.params:
        if (key := option.name) in ("encoding", "delimiter") and key in config.values:
            try:
                option.process_value(context, config.values[key])
            except RedraftError as error:
                raise InputError(config.path, str(error).replace(f"--{key}", f"'{key}'", 1)) from error


def _defaults(config: "settings.Config") -> dict[str, Any]:
    """By the names of the commands' parameters. A command takes those that it has."""
    values = {key: value for key, value in config.values.items() if key not in ("files", "exclude", "glossaries")}
    for key in values.keys() & {"baseline", "source-file", "model"}:
        path = config.locate(values[key])
        if key != "model" or path.exists():  # else it is a hub id
            values[key] = str(path)
    values["glossary"] = list(map(str, config.paths("glossaries"))) or None
    return {key.replace("-", "_"): value for key, value in values.items()}


def is_from_project(context: typer.Context, parameter: str) -> bool:
    source = context.get_parameter_source(parameter)
    return source is not None and source.name == "DEFAULT_MAP"


def with_project(
    context: typer.Context, files: "RunFiles", baselines: Sequence[Path] = (), changed: bool = False
) -> "RunFiles":
    """The project's files if the command names none, and folders without what the project excludes."""
    from redraft.jobs.project import ProjectFiles

    return ProjectFiles.of(files, context.meta.get(_LOADED), baselines, changed)
