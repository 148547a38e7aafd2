"""Which of several uploads are an app's files in the source language, as `en.json` is beside `de.json`."""

from collections.abc import Sequence

from redraft.formats.language_choice import Wanted, assumed
from redraft.formats.resources.conventions import naming_of
from redraft.formats.resources.kinds import BY_SUFFIX
from redraft.server.uploads import Upload, name_on_disk, temporary_folder


def source_numbers(names: Sequence[str], wanted: Wanted) -> list[int | None]:
    """For each file, the number of its source file, if the names tell."""
    with temporary_folder() as folder:
        paths = [folder / name_on_disk(name) for name in names]
        # The conventions are about files on disk, so each name gets an empty one.
        resources = {path: number for number, path in enumerate(paths) if path.suffix.lower() in BY_SUFFIX}
        for path in resources:
            path.touch()
        sources = (naming_of(path, assumed(wanted).source).sources if path in resources else () for path in paths)
        return [resources.get(found[0]) if found else None for found in sources]


def with_source_files(uploads: Sequence[Upload], wanted: Wanted) -> list[Upload]:
    """The translations among them, each with its source file."""
    numbers = source_numbers([upload.name for upload in uploads], wanted)
    return [
        upload if upload.source or source is None else upload._replace(source=uploads[source])
        for number, (upload, source) in enumerate(zip(uploads, numbers, strict=True))
        if number not in numbers
    ]
