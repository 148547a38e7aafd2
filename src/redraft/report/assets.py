"""A page's scripts as one, so that a report is a single file and yet needs no build step.

Modules may use just two forms: `import { a, b } from "./file.js";`, and `export` before a declaration.
"""

import re
from pathlib import Path

VIEW = Path(__file__).with_name("view")

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)


def linked_script(main: Path) -> bytes:
    """Each module runs in a scope of its own, after those that it imports."""
    scopes: dict[Path, str] = {}

    def number_of(path: Path) -> int:
        if path not in scopes:
            text = path.read_text(encoding="utf-8")
            text = _IMPORT.sub(
                lambda it: f"const {it[1]} = modules[{number_of((path.parent / it[2]).resolve())}];", text
            )
            exports, body = ", ".join(name for _, name in _EXPORT.findall(text)), _EXPORT.sub(r"\1", text)
            scopes[path] = f"// {path.name}\nmodules.push((() => {{\n{body}\nreturn {{ {exports} }};\n}})());\n"
        return list(scopes).index(path)

    number_of(main.resolve())
    return "\n".join(['"use strict";\nconst modules = [];\n', *scopes.values()]).encode()


def view_style(*further: Path) -> bytes:
    names = ("base.css", "dialogs.css", "overview.css", "list.css", "picking.css", "narrow.css", "print.css")
    return "\n".join(path.read_text(encoding="utf-8") for path in (*(VIEW / name for name in names), *further)).encode()
