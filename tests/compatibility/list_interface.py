"""Prints the interface of the redraft that Python imports, one fact to a line. See README.md."""

import dataclasses
import enum
import inspect
import json
import re
import subprocess
import sys
import tempfile
import typing
from pathlib import Path

import httpx
import typer

import redraft
from redraft.cli import app

COMMAND = [sys.executable, "-m", "redraft"]
UNDOCUMENTED = {"indexes_for", "of_files"}

# Between them, these fill every field: a term is fixed, one is unresolved, and one is forbidden.
GLOSSARY = "source,target,status\nlamp,Strahler,\nlamp,Lampe,forbidden\ncloth,Lappen,\n"
SEGMENTS = [
    {"source": "Clean the lamp.", "draft": "Reinigen Sie die Lampe.", "reference": "Reinigen Sie den Strahler."},
    {"source": "Wipe it with a cloth.", "draft": "Wischen Sie es ab.", "reference": "Wischen Sie es ab."},
]
RECORDS = "".join(json.dumps(segment) + "\n" for segment in SEGMENTS)


def library():
    for name in redraft.__all__:
        value, label = getattr(redraft, name), f"library {name}"
        yield label
        if not inspect.isclass(value):
            yield from arguments(label, value)
        elif issubclass(value, enum.Enum):
            yield from (f"{label}.{member.name} = {member.value}" for member in value)
        elif not issubclass(value, Exception):
            yield from members(label, value)


def members(label, kind):
    # An editor comes from `Editor.load`; its constructor is internal.
    if kind is not redraft.Editor:
        yield from arguments(label, kind)
    if dataclasses.is_dataclass(kind):
        yield from (f"{label}.{field.name}" for field in dataclasses.fields(kind))
    for name in dir(kind):
        if name not in UNDOCUMENTED and (not name.startswith("_") or name in ("__iter__", "__len__")):
            yield f"{label}.{name}"
            if inspect.isroutine(member := getattr(kind, name)) and callable(member):
                yield from arguments(f"{label}.{name}", member)


def arguments(label, function):
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    for position, one in enumerate(parameters, 1):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            yield f"{label} takes *{one.name}"
            continue
        yield f"{label} takes {one.name}"
        if one.kind is not one.KEYWORD_ONLY:
            yield f"{label} takes {one.name} as argument {position}"
        if one.default is one.empty:
            yield f"{label} requires {one.name}"


def commands(label, command):
    yield label
    positional = [one for one in command.params if one.param_type_name == "argument"]
    for one in command.params:
        names = [f"argument {positional.index(one) + 1}"] if one in positional else [*one.opts, *one.secondary_opts]
        for name in names:
            yield f"{label} takes {name}" + (" as a flag" if getattr(one, "is_flag", False) else "")
            if one.multiple or one.nargs == -1:
                yield f"{label} takes {name} repeatedly"
        annotation = inspect.signature(command.callback).parameters[one.name].annotation
        yield from (f"{label} takes {names[0]} {choice}" for choice in choices(annotation))
        if one.envvar:
            yield f"{label} reads ${one.envvar}"
        if one.required:
            yield f"{label} requires {names[0]}"
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from commands(f"{label} {name}", subcommand)


def choices(annotation):
    if isinstance(annotation, enum.EnumType):
        return [member.value for member in annotation]
    if typing.get_origin(annotation) is typing.Literal:
        return typing.get_args(annotation)
    return [choice for inner in typing.get_args(annotation) for choice in choices(inner)]


def fields(label, value):
    """The path and the type of each value in JSON. A null says nothing of its field's type."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from fields(f"{label}.{key}".replace(" .", " "), inner)
    elif isinstance(value, list) and value:
        for inner in value:
            yield from fields(f"{label}[]", inner)
    else:
        yield label
        if value not in (None, []):
            yield f"{label} is {'number' if type(value) in (int, float) else type(value).__name__}"


def outputs(folder):
    def printed(line, status=0):
        done = subprocess.run([*COMMAND, *line.split()], cwd=folder, capture_output=True, check=False)
        assert done.returncode == status, (line, done.stderr)
        return done.stdout

    printed("edit in.jsonl -g terms.csv -o out.jsonl --report edit.json")
    found = {
        "edit": [json.loads(line) for line in (folder / "out.jsonl").read_bytes().splitlines()],
        "edit --report": json.loads((folder / "edit.json").read_bytes()),
        "check --json": json.loads(printed("check in.jsonl -g terms.csv --json --report check.json", status=1)),
        "check --report": json.loads((folder / "check.json").read_bytes()),
        "glossary show --json": json.loads(printed("glossary show terms.csv --json")),
        "evaluate --json": json.loads(printed("evaluate out.jsonl -g terms.csv --json")),
        "faithfulness --json": json.loads(printed("faithfulness in.jsonl --penalty 0 --json")),
    }
    for name, value in found.items():
        yield from fields(f"output of {name}: ", value)


def routes(client):
    description = client.get("/openapi.json").json()
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            yield (label := f"route {method.upper()} {path}")
            yield from (f"{label} answers {status}" for status in operation["responses"])
            for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
                yield f"{label} takes {media_type}"
                yield from request_fields(f"{label} body", body["schema"], description["components"]["schemas"])


def request_fields(label, schema, named):
    schema = named[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    yield label
    yield from (f"{label} takes {value}" for value in schema.get("enum", ()))
    yield from (f"{label} requires {name}" for name in schema.get("required", ()))
    for alternative in schema.get("anyOf", ()):
        yield from request_fields(label, alternative, named)
    if "items" in schema:
        yield from request_fields(f"{label}[]", schema["items"], named)
    for name, inner in schema.get("properties", {}).items():
        yield from request_fields(f"{label}.{name}", inner, named)


def answers(client):
    upload = {"file": ("in.jsonl", RECORDS)}
    found = {
        "GET /healthz": client.get("/healthz"),
        "GET /v1/setup": client.get("/v1/setup"),
        "POST /v1/edit": client.post("/v1/edit", json={"segments": SEGMENTS}),
        "POST /v1/check": client.post("/v1/check", json={"segments": SEGMENTS}),
        "POST /v1/review": client.post("/v1/review", files=upload),
        "a bad request": client.post("/v1/edit", json={}),
    }
    for name, response in found.items():
        yield from fields(f"answer to {name}: ", response.json())
    headers = client.post("/v1/file", files=upload).headers
    yield from (f"answer to POST /v1/file: header {name}" for name in headers if name.startswith("redraft"))
    for name, labels in re.findall(r"^(redraft_\w+)(\S*)", client.get("/metrics").text, re.MULTILINE):
        # The client library adds `_created` of its own accord.
        if not name.endswith("_created"):
            yield f"metric {name}"
            yield from (f"metric {name} has the label {label}" for label in re.findall(r'(\w+)="', labels))


def server(folder):
    command = [*COMMAND, "serve", "--port", "0", "-g", "care=terms.csv"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "is serving" in line).split()[-1]
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield from routes(client)
                yield from answers(client)
        finally:
            process.kill()


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "terms.csv").write_text(GLOSSARY)
        (folder / "in.jsonl").write_text(RECORDS)
        facts = {*library(), *commands("redraft", typer.main.get_command(app)), *outputs(folder), *server(folder)}
    print(*sorted(facts), sep="\n")


if __name__ == "__main__":
    main()
