"""Files from real tools. REDRAFT_DATA names the data folder; without it these tests are skipped."""

import os
import subprocess
from pathlib import Path

import pytest
from lxml import etree

from redraft import RedraftError, Result
from redraft.formats.bilingual.documents import open_document
from redraft.formats.glossaries.reading import GlossaryFile
from redraft.formats.language_choice import Wanted

SAMPLES = sorted(Path(os.environ["REDRAFT_DATA"]).glob("formats/*/*")) if "REDRAFT_DATA" in os.environ else []
GLOSSARIES = [path for path in SAMPLES if path.parent.name in ("glossary", "multiterm", "tbx")]


@pytest.mark.parametrize("path", [path for path in SAMPLES if path not in GLOSSARIES], ids=lambda path: path.name)
def test_a_bilingual_file(path):
    document = open_document(path, Wanted())
    drafts = [unit.draft for unit in document.segments()]
    assert drafts
    assert b"".join(document.render(Result(draft, draft) for draft in drafts)) == path.read_bytes()
    edited = b"".join(document.render(Result(draft, draft.replace(" ", ' é<&" ', 1)) for draft in drafts))
    if path.suffix == ".po":
        original = subprocess.run(["msgfmt", "-c", "-o", os.devnull, path], capture_output=True, check=False)
        done = subprocess.run(["msgfmt", "-c", "-o", os.devnull, "-"], input=edited, capture_output=True, check=False)
        assert done.returncode == original.returncode
    else:
        before, after = (etree.fromstring(data.lstrip(b" ")) for data in (path.read_bytes(), edited))
        assert [element.tag for element in after.iter()] == [element.tag for element in before.iter()]
        sources = "//*[local-name()='source' or local-name()='seg-source' or local-name()='alt-trans']//text()"
        assert after.xpath(sources) == before.xpath(sources)


@pytest.mark.parametrize("path", GLOSSARIES, ids=lambda path: path.name)
def test_a_glossary(path):
    file = GlossaryFile(path)
    if path.name.startswith("suse"):  # it has German terms only
        with pytest.raises(RedraftError, match="its languages are de-DE"):
            file.read(Wanted())
    else:
        assert file.read(Wanted(target="es" if "Astronomy" in path.name else None)).listings
