"""The files of a run in a project: those that its settings list, or those that a commit affects."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path, PurePosixPath

from pathspec import GitIgnoreSpec

from redraft.core.errors import InputError, RedraftError
from redraft.formats.recognition import JSON_LINES, TABLES, WORKBOOKS, XLIFF_AND_TMX
from redraft.jobs.config import Config
from redraft.jobs.inputs import Input, NoTranslationsError, RunFiles
from redraft.jobs.places import name_from, real

_BILINGUAL_SUFFIXES = (*XLIFF_AND_TMX, *TABLES, *WORKBOOKS, *JSON_LINES, ".po")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class ProjectFiles(RunFiles):
    """`baselines` are the ones that the run reads or writes.

    With `changed`, the paths are any files that a commit changes, and the inputs are the translations that they affect.
    """

    config: Config | None
    baselines: Sequence[Path] = ()
    changed: bool = False

    @classmethod
    def of(
        cls, files: RunFiles, config: Config | None, baselines: Sequence[Path] = (), changed: bool = False
    ) -> "ProjectFiles":
        named = {field.name: getattr(files, field.name) for field in fields(RunFiles)}
        return cls(**named, config=config, baselines=baselines, changed=changed)

    @property
    def also_read(self) -> list[Path | None]:
        return [*super().also_read, *self._shared]

    @cached_property
    def is_into_folder(self) -> bool:
        return self._takes_listed or super().is_into_folder

    def find_inputs(self, verb: str) -> list[Input]:
        if self.changed:
            return self._affected(verb)
        if not (self.config or self.paths or self.source or self.draft):
            raise RedraftError(
                f"give either files to {verb}, or both --source and --draft, or list files in redraft.toml"
            )
        if not self._takes_listed:
            named = {real(path) for path in (*self.paths, self.draft) if path}
            found = [one for one in super().find_inputs(verb) if real(one.path) in named or not self._is_excluded(one)]
        else:
            found = self._overwritable(self._listed(verb)) if self.in_place else self._listed(verb)
        if self.config and not found:
            raise self.config.fault("exclude", f"it leaves no file to {verb}")
        return found

    @property
    def _takes_listed(self) -> bool:
        return bool(self.config) and not (self.paths or self.source or self.draft)

    @property
    def _shared(self) -> list[Path]:
        """The files that bear on every translation. The project's own count even if the command names others."""
        shared = [*self.glossaries, *self.baselines, *filter(None, [self.options.source_file])]
        if config := self.config:
            shared += [
                config.path,
                *config.paths("glossaries"),
                *config.paths("baseline"),
                *config.paths("source-file"),
            ]
        return shared

    def _affected(self, verb: str) -> list[Input]:
        if self.source or self.draft:
            raise RedraftError("--changed takes files, not --source and --draft")
        changed = set(map(real, self.paths))
        if not changed:
            return []
        found = self._listed(verb) if self.config else self._search(Path(), verb)

        def has_changed(path: Path) -> bool:
            return not changed.isdisjoint([real(path), *real(path).parents])

        if any(map(has_changed, self._shared)):
            return found
        return [one for one in found if any(map(has_changed, (one.path, *one.source_files)))]

    def _listed(self, verb: str) -> list[Input]:
        """Each keeps its path within the project, for `-o`."""
        assert self.config
        patterns = self.config.values.get("files")
        if patterns == [] or (self.in_place and not patterns):
            raise self.config.fault("files", f"list the files to {verb} there, or name them in the command")
        found: dict[Path, Input] = {}
        for pattern in patterns or ["."]:
            if not (matches := list(self._matches(self.config, pattern, verb))):
                raise self.config.fault(
                    "files", f"'{pattern}' matches no translation; paths start at this file's folder"
                )
            for one in matches:
                if not self._is_excluded(one):
                    found.setdefault(real(one.path), one)
        top = os.path.commonpath([real(self.config.folder), *map(_place, found.values())])
        return [one._replace(within=_place(one).relative_to(top)) for one in found.values()]

    def _matches(self, config: Config, pattern: str, verb: str) -> Iterator[Input]:
        """A file's own name is taken at its word. A glob chooses among the translations that a search finds."""
        if (path := config.locate(pattern)).exists():
            yield from self._search(path, verb)
            return
        parts = PurePosixPath(pattern).parts
        plain = list(takewhile(frozenset("*?[").isdisjoint, parts))
        folder, wild = config.locate(str(PurePosixPath(*plain))), "/".join(parts[len(plain) :])
        if not folder.is_dir():
            return
        glob = _patterns(config, "files", [f"/{wild}"])
        yield from (one for one in self._search(folder, verb) if glob.match_file(one.path.relative_to(folder)))
        # A search passes over build folders, and over tables that may be other data. `exports/*.tsv` leaves no doubt.
        if "**" not in wild and wild.lower().endswith(_BILINGUAL_SUFFIXES):
            for file in sorted(folder.glob(wild)):
                is_hidden = any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
                if file.is_file() and not is_hidden:
                    yield from self._search(file, verb)

    def _search(self, path: Path, verb: str) -> list[Input]:
        if real(path) in map(real, self._shared):
            return []
        try:
            return RunFiles.find_inputs(replace(self, paths=[path]), verb)
        except NoTranslationsError:
            return []

    def _is_excluded(self, item: Input) -> bool:
        return bool(self.config and self._exclusions.match_file(name_from(self.config.folder, item.path)))

    @cached_property
    def _exclusions(self) -> GitIgnoreSpec:
        assert self.config
        written = self.config.values.get("exclude", [])
        return _patterns(self.config, "exclude", ["/" + one[2:] if one.startswith("./") else one for one in written])

    def _overwritable(self, listed: list[Input]) -> list[Input]:
        """Whoever says only `--in-place` means the files here, wherever the settings or a link may lead."""
        assert self.config
        folders = [Path.cwd(), real(self.config.folder)] if self.config.is_named else [Path.cwd()]
        inside = [one for one in listed if any(map(real(one.path).is_relative_to, folders))]
        if outside := len(listed) - len(inside):
            cause = (
                f"--in-place leaves the files outside the working directory as they are ({outside} of {len(listed)})"
            )
            if not inside:
                raise InputError(self.config.path, f"{cause}; name them, or run it in a folder above them")
            _log.warning("%s: %s", self.config.path, cause)
        return inside


def _place(item: Input) -> Path:
    """Where it is listed, even if it is a link."""
    return real(item.path.parent) / item.path.name


def _patterns(config: Config, key: str, lines: Sequence[str]) -> GitIgnoreSpec:
    try:
        return GitIgnoreSpec.from_lines(lines)
    except (ValueError, re.error) as error:
        raise config.fault(key, f"a pattern is not valid: {error}") from error
