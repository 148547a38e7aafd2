"""A check's findings as GitHub and GitLab show them beside the lines of a change."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial

from redraft.editing.results import Fault
from redraft.jobs.findings import findings_of
from redraft.jobs.outcomes import is_doubtful
from redraft.jobs.places import name_from, repository_root
from redraft.jobs.run import Run
from redraft.report.listing import described, located, text_lines
from redraft.report.terminal import printable

_RULES = {Fault.MISSING: "missing-term", Fault.FORBIDDEN: "forbidden-term"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def github_commands(run: Run, doubtful_fails: bool) -> Iterator[str]:
    """What fails the check is an error. GitHub shows only a step's first ten, so the doubtful findings come last."""
    yield from (_command("error", [error], title="redraft") for error in run.errors)
    path_of = cache(partial(name_from, repository_root()))
    for file, unit, term in sorted(findings_of(run), key=lambda finding: is_doubtful(finding.term)):
        level = "warning" if is_doubtful(term) and not doubtful_fails else "error"
        # The log shows the message alone, so it names the place again.
        message = [located(path_of(file.name), unit, term), *text_lines(unit)]
        yield _command(
            level, message, file=path_of(file.name), line=unit.line or 1, title=f"redraft {_RULES[term.kind]}"
        )


def _command(level: str, lines: Iterable[str], **properties: object) -> str:
    listed = ",".join(f"{name}={printable(str(value).translate(_IN_PROPERTY))}" for name, value in properties.items())
    message = "\n".join(map(printable, lines))
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}"


def gitlab_report(run: Run) -> bytes:
    """GitLab tells new findings from old by their fingerprints, and shows equal ones as one."""
    path_of = cache(partial(name_from, repository_root()))
    seen: Counter[tuple[str, ...]] = Counter()
    records = []
    for finding in findings_of(run):
        file, unit, term = finding
        identity = (path_of(file.name), *finding.identity)
        seen[identity] += 1
        record = {
            "description": printable(described(unit, term)),
            "check_name": f"redraft/{_RULES[term.kind]}",
            "fingerprint": hashlib.sha256(json.dumps([*identity, seen[identity]]).encode()).hexdigest(),
            "severity": "minor" if is_doubtful(term) else "major",
            "location": {"path": path_of(file.name), "lines": {"begin": unit.line or 1}},
        }
        records.append(record)
    return json.dumps(records, indent=2).encode() + b"\n"
