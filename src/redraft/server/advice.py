"""The readers' messages name the command line's options. Here they are put in terms of the routes, or of the page."""

import re
from collections.abc import Iterable
from itertools import chain, repeat

from redraft.core.errors import InputError
from redraft.server.uploads import Upload, without_folder

NO_GLOSSARY = "no glossary was given; name one with -g"

_FIELDS = "columns|glossary-columns|sheet|delimiter|encoding|synonym-separator|source-lang|target-lang|source-file"
_FOR_ROUTES = {
    r"name a translation or the project's folder": lambda match: "send a translation",
    rf"--({_FIELDS})\b": lambda match: f"the field '{match[1].replace('-', '_')}'",
    r"with -g\b": lambda match: "in the field 'glossary'",
}
# In order. The page has controls of these names.
_FOR_PAGE = {
    NO_GLOSSARY: "No glossary was given. Add a file or type some terms under Glossary",
    r"name a translation or the project's folder": "add its translation",
    r"or give --source-lang or --source-file": "or choose another language under From",
    r"(?<=\w), is not in the usual place; name it with --source-file": ", is missing; add it under Source file",
    r"with --source-file": "under Source file",
    r"--source-file names (?:one|the file)": "add one under Source file",
    r"give it with -g": "add it under Glossary",
    r"(?:or )?name two (?:columns )?with --(?:glossary-)?columns": "choose two under Columns",
    r"--(?:glossary-)?columns takes two headings, letters or numbers": "choose two under Columns",
    r"(?:with|give) --sheet": "under Columns",
    r"read it under": "choose it under",
    r"--source-lang and --target-lang name others": "choose others under From and To",
    r"with --source-lang and --target-lang": "under From and To",
    r"unless --target-lang names another": "unless you choose another under To",
    r"with --source-lang": "under From",
    r"with --target-lang": "under To",
    r"unless --delimiter says otherwise": "unless you set Delimiter under More options",
    r"give --encoding": "set Encoding under More options",
    r"give --synonym-separator '?(.)'?": r"set Synonym separator to \1 under More options",
    r"see `redraft glossary show`": "where entries disagree, the first is used",
    r"`jq -c '\.\[\]'` converts a list": "a JSON list cannot be read",
    r"has no segments$": "has no segments; choose a file with sources and their translations",
    r"if they are, head its columns": "if they are, choose that language under To, or head its columns",
    r"the scope 'full'": "changing other errors too",
}
_TABLE_OPTION = re.compile(r"--(?:(?:glossary-)?columns|sheet)\b")

# How some files start that are often taken for bilingual ones. An Office file lists its parts at its end.
_OTHER_KINDS = {
    "a picture": rb"\A(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|....ftyp(?:heic|avif))",
    "a PDF document": rb"\A%PDF-",
    "a Word document": rb"\A{\\rtf|\APK\x03\x04.*word/document\d*\.xml",
    "a PowerPoint presentation": rb"\APK\x03\x04.*ppt/presentation\.xml",
    "an OpenDocument file": rb"\APK\x03\x04.{26}mimetypeapplication/vnd\.oasis",
}
_INSTEAD_OF_FILE = "export XLIFF from your translation tool, or put sources and translations into an XLSX table"
_INSTEAD_OF_GLOSSARY = "a glossary is TBX, MultiTerm XML, XLSX, CSV or TSV"


def for_routes(message: str) -> str:
    message = without_folder(message)
    for pattern, replacement in _FOR_ROUTES.items():
        message = re.sub(pattern, replacement, message)
    return message


def for_page(message: str) -> str:
    message = without_folder(message)
    for pattern, replacement in _FOR_PAGE.items():
        message = re.sub(pattern, replacement, message)
    return message


def asks_for_columns(message: str) -> bool:
    return bool(_TABLE_OPTION.search(message))


def refuse_other_kinds(files: Iterable[Upload], glossaries: Iterable[Upload]) -> None:
    """The readers would take these for damaged text or a damaged workbook."""
    for upload, advice in chain(zip(files, repeat(_INSTEAD_OF_FILE)), zip(glossaries, repeat(_INSTEAD_OF_GLOSSARY))):
        data = upload.content.read()
        upload.content.seek(0)
        # A workbook may have a document embedded in it.
        if b"xl/workbook" not in data:
            for kind, signature in _OTHER_KINDS.items():
                if re.match(signature, data, re.DOTALL):
                    raise InputError(upload.name, f"is {kind}; {advice}")
