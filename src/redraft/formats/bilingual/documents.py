"""Which reader a bilingual file gets."""

from dataclasses import replace
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats import limits
from redraft.formats.bilingual.jsonl import JsonLinesDocument
from redraft.formats.bilingual.parallel import ParallelDocument
from redraft.formats.bilingual.po.document import PoDocument
from redraft.formats.bilingual.table import TableDocument
from redraft.formats.bilingual.tmx import TmxDocument
from redraft.formats.bilingual.units import Document
from redraft.formats.bilingual.workbook import WorkbookDocument
from redraft.formats.bilingual.xliff1 import Xliff1Document
from redraft.formats.bilingual.xliff2 import Xliff2Document
from redraft.formats.files import TextFile, encoding_of, read_bytes
from redraft.formats.language_choice import Wanted, assumed
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.formats.recognition import Format, format_of, head_of, is_resource_file
from redraft.formats.resources.finding import source_files
from redraft.formats.resources.opening import open_resource
from redraft.formats.streaming import is_large, line_file
from redraft.formats.unread import refuse_unread_format
from redraft.formats.xml.parsing import XmlFile


def open_document(path: Path, wanted: Wanted, options: ReadOptions = NO_OPTIONS, fuzzy: bool = False) -> Document:
    """With `fuzzy`, a PO file gets that flag on each edited entry."""
    is_resource = is_large(path) and is_resource_file(path)
    data = read_bytes(path, limits.RESOURCE_SIZE if is_resource else limits.FILE_SIZE)
    refuse_unread_format(path, data)
    match format_of(path, data):
        case Format.RESOURCE:
            return open_resource(path, data, wanted, options)
        case Format.XML:
            return _open_xml(XmlFile.of(path, data), data, wanted)
        case Format.PO:
            return PoDocument(path, data, wanted, options.encoding, fuzzy)
        case Format.WORKBOOK:
            return WorkbookDocument(path, data, wanted, options)
        case Format.JSON:
            file = TextFile.of(path, data, encoding_of(path, data, options.encoding, assumed(wanted)))
            return JsonLinesDocument(file, assumed(wanted), options.prefer_output)
        case Format.DELIMITED:
            return TableDocument(path, data, wanted, options)


def open_version(path: Path, first: Path, wanted: Wanted, options: ReadOptions) -> Document:
    """A later version of the `first` file. A resource file that has no source file of its own shares the first's."""
    if is_resource_file(path) and not source_files(path, wanted, replace(options, source_file=None)):
        return open_resource(path, read_bytes(path, limits.RESOURCE_SIZE), wanted, options, named_like=first)
    return open_document(path, wanted, options)


def stream_document(path: Path, wanted: Wanted, options: ReadOptions, fuzzy: bool) -> Document:
    """Large JSON Lines are read anew at each use, so the file must stay."""
    if is_large(path) and format_of(path, head_of(path)) is Format.JSON:
        file = line_file(path, options.encoding, assumed(wanted))
        return JsonLinesDocument(file, assumed(wanted), options.prefer_output)
    return open_document(path, wanted, options, fuzzy)


def open_parallel(source: Path, draft: Path, wanted: Wanted, options: ReadOptions) -> Document:
    """Resource files go by key, never by line."""
    if is_resource_file(draft):
        return open_document(draft, wanted, replace(options, source_file=source))
    languages = assumed(wanted)
    sources = line_file(source, options.encoding, [languages.source])
    return ParallelDocument(sources, line_file(draft, options.encoding, [languages.target]), languages)


def _open_xml(file: XmlFile, data: bytes, wanted: Wanted) -> Document:
    root = file.root
    if root.name == "tmx":
        return TmxDocument(file, data, wanted)
    if root.name in ("martif", "tbx", "mtf"):
        raise InputError(file.path, "is a termbase, not a bilingual file; give it with -g")
    if root.name != "xliff":
        raise InputError(file.path, f"is XML, but neither XLIFF nor TMX: its root is <{root.name}>", root.line)
    major = (root.get("version") or root.namespace.rpartition(":")[2] or "1")[0]
    if major not in "12":
        raise InputError(file.path, f"is XLIFF {root.get('version')}; only 1.x and 2.x are known", root.line)
    return (Xliff1Document if major == "1" else Xliff2Document)(file, data, wanted)
