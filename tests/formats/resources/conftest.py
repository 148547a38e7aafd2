import pytest

from redraft import Result
from redraft.formats.bilingual.documents import open_document
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions


@pytest.fixture
def project(tmp_path, write):
    """Write files by their paths, and return the first."""

    def project(files):
        for name in files:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        return next(iter([write(name, content) for name, content in files.items()]))

    return project


@pytest.fixture
def document(project):
    """The first of the files, opened."""

    def document(files, source=None, target=None, **options):
        return open_document(project(files), Wanted(source, target), ReadOptions(**options))

    return document


@pytest.fixture
def texts(document):
    """The source and the draft for each id."""
    return lambda files, **settings: {
        unit.id: (unit.source, unit.draft) for unit in document(files, **settings).segments()
    }


@pytest.fixture
def edited(document):
    """The first of the files with a word replaced in every draft, or the first objection to that."""

    def edited(files, new="Leuchte", old="Lampe", **settings):
        opened = document(files, **settings)
        results = [Result(unit.draft, unit.draft.replace(old, new)) for unit in opened.segments()]
        for unit, result in zip(opened.segments(), results, strict=True):
            if result.changed and (objection := unit.make_room(result.output)):
                return objection
        data = b"".join(opened.render(results))
        return data if isinstance(next(iter(files.values())), bytes) else data.decode()

    return edited
