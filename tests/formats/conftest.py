import pytest

from redraft import Result
from redraft.formats.bilingual.documents import open_document
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions


@pytest.fixture
def opened(write):
    """Open content as a file. Its name says nothing unless one is given."""

    def opened(content, name="file", source=None, target=None, fuzzy=False, **options):
        return open_document(write(name, content), Wanted(source, target), ReadOptions(**options), fuzzy)

    return opened


@pytest.fixture
def replaced(opened):
    """The file with words replaced in every draft."""

    def replaced(content, old="Lampe", new="Leuchte", **settings):
        document = opened(content, **settings)
        results = (Result(unit.draft, unit.draft.replace(old, new)) for unit in document.segments())
        data = b"".join(document.render(results))
        return data if isinstance(content, bytes) else data.decode()

    return replaced
