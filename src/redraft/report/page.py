"""A run as one self-contained HTML page. Users' text travels as JSON, and the script shows it only as text."""

import base64
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from redraft.formats.bilingual.jsonl import encoded
from redraft.jobs.run import Run
from redraft.report.assets import VIEW, linked_script, view_style
from redraft.report.view_data import view_data


def report_page(run: Run) -> Iterator[bytes]:
    yield page_of("report.js", view_data(run))


def page_of(script: str, data: object) -> bytes:
    """`script` is the module of the view that shows the data."""
    parts = {b"style": view_style(), b"script": linked_script(VIEW / script)}
    parts |= {name + b"_hash": base64.b64encode(hashlib.sha256(text).digest()) for name, text in parts.items()}
    parts[b"data"] = encoded(data).replace(b"<", b"\\u003c")
    return re.sub(rb"\{\{(\w+)\}\}", lambda match: parts[match[1]], Path(__file__).with_name("page.html").read_bytes())
