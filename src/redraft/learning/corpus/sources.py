"""Parallel text from files as they are published."""

from collections.abc import Iterator
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.core.stand_ins import PLACEHOLDER
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.bilingual.parallel import parallel_lines
from redraft.formats.files import TextFile
from redraft.formats.streaming import StreamedFile
from redraft.markup import icu
from redraft.markup.masking import plain_text


def without_markup(text: str) -> str:
    """The text as editing shows it to a model."""
    plain, _ = plain_text(text, icu.branches(text)[()])
    return " ".join(plain.split())


def from_lines(
    source: Path, reference: Path, draft: Path | None, tokenised: Languages | None = None
) -> Iterator[Example]:
    """Line-parallel text without its markup. Moses tokenisation is undone for the `tokenised` languages."""
    rows = parallel_lines([StreamedFile(path) for path in (source, reference, draft) if path])
    if tokenised:
        from sacremoses import MosesDetokenizer

        tools = [MosesDetokenizer(code) for code in (tokenised.source, tokenised.target, tokenised.target)]
        rows = (tuple(tool.detokenize(text.split()) for tool, text in zip(tools, row, strict=False)) for row in rows)
    for row in rows:
        texts = [" ".join(without_markup(text).replace(PLACEHOLDER, f"{PLACEHOLDER} ").split()) for text in row]
        if all(texts):
            yield Example(source=texts[0], reference=texts[1], draft=texts[2] if draft else None)


def from_libreoffice_help(source: Path, target: Path) -> Iterator[Example]:
    """The paragraphs of two language folders of LibreOffice's help, joined by their ids."""
    pages = [page for page in sorted(source.rglob("*.html")) if (target / page.relative_to(source)).exists()]
    if not pages:
        raise InputError(source, f"has no HTML page that {target} has too")
    seen = set()
    for page in pages:
        translations = _paragraphs(target / page.relative_to(source))
        for key, text in _paragraphs(page).items():
            if translations.get(key, text) != text and text not in seen:
                seen.add(text)
                yield Example(source=text, reference=translations[key])


def _paragraphs(page: Path) -> dict[str, str]:
    from lxml import html

    paragraphs = {}
    for element in html.fromstring(TextFile.read(page).text).iter("p", "h1", "h2", "h3"):
        # Hidden parts hold every platform's variant of a phrase, run together.
        if (key := element.get("id")) and element.find(".//*[@hidden]") is None:
            paragraphs[key] = " ".join("".join(map(str, element.itertext())).split())
    return {key: text for key, text in paragraphs.items() if text}
