"""Writing a model folder's files, and what it says about itself."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from redraft.core.language_tags import Languages
from redraft.formats.json_files import write_object
from redraft.formats.writing import write_atomically
from redraft.learning.training.tuning import Judgement

RECORD_FILE = "training.json"
UNJUDGED = "There is no dev data with drafts, so nothing shows whether the model beats doing nothing."

_CARD = """\
# redraft model, {languages}

Use it with `redraft edit --model FOLDER --scope full`.

{facts}

{judgement} `{record}` has the details.
"""


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        write_atomically(folder / name, content)


def write_card(
    folder: Path, languages: Languages, facts: Sequence[str], record: Mapping[str, object], judgement: Judgement | None
) -> None:
    """The record comes last, and so shows that the folder is complete."""
    listed = "\n".join(f"- {fact}" for fact in facts)
    card = _CARD.format(languages=languages, facts=listed, judgement=judgement or UNJUDGED, record=RECORD_FILE)
    write_atomically(folder / "README.md", card.encode())
    write_object(folder / RECORD_FILE, {**record, "verdict": judgement and asdict(judgement)})
