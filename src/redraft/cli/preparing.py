"""`redraft data mine`, `augment` and `filter`: the data steps of Wan et al. 2020."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.common import DATA_HELP, DICTIONARY_HELP, FileLanguage, Reviewed
from redraft.cli.examples import Output, write_examples
from redraft.core.errors import InputError, RedraftError
from redraft.formats.language_choice import Wanted, assumed
from redraft.formats.writing import protect_inputs
from redraft.learning.corpus.swaps import Swap

if TYPE_CHECKING:
    from redraft.formats.bilingual.jsonl import Example
    from redraft.learning.corpus.reading import Corpus
    from redraft.terms.matching import Matcher


class Part(StrEnum):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


Data = Annotated[Path, typer.Argument(help=DATA_HELP)]
Dictionaries = Annotated[list[Path], typer.Option(help=DICTIONARY_HELP)]


def mine(
    data: Data,
    dictionary: Dictionaries,
    output: Output,
    part: Annotated[
        Part,
        typer.Option(help="Which files of a folder to read. Dev and test data get terms that train data never does."),
    ] = Part.TRAIN,
    keep: Annotated[float, typer.Option(min=0, max=1, help="The share of the terms to keep.")] = 0.25,
    seed: Annotated[int, typer.Option(help="Give all parts the same: it also divides the terms.")] = 1,
    reviewed: Reviewed = None,
    source_lang: FileLanguage = None,
    target_lang: FileLanguage = None,
) -> None:
    """Give triplets the dictionary's pairs that their source and post-edit have, as terms."""
    from redraft.learning.corpus.dictionaries import read_dictionaries
    from redraft.learning.corpus.mining import StemMiner
    from redraft.learning.corpus.reading import cleaned

    corpus, matcher = _open(data, reviewed, Wanted(source_lang, target_lang), output, dictionary)
    examples = getattr(corpus, part) if data.is_dir() and corpus.files else corpus.train
    if not any(examples):
        raise InputError(data, f"has no {part} examples")
    miner = StemMiner(read_dictionaries(dictionary), matcher, "train" if part is Part.TRAIN else "test", seed)
    write_examples(output, miner.marked(cleaned(examples), keep))


def augment(
    data: Annotated[Path, typer.Argument(help="Examples with terms, as `redraft data mine` writes them.")],
    dictionary: Dictionaries,
    output: Output,
    kind: Annotated[
        list[Swap] | None,
        typer.Option(help="What to swap a term for. Repeat it.", show_default="synonym, and antonym with --antonyms"),
    ] = None,
    synonyms: Annotated[Path | None, typer.Option(help="More synonyms: two tab-separated words on each line.")] = None,
    antonyms: Annotated[Path | None, typer.Option(help="Antonyms, likewise.")] = None,
    only_new: Annotated[bool, typer.Option("--only-new", help="Leave out the examples that were given.")] = False,
    seed: int = 1,
    source_lang: FileLanguage = None,
    target_lang: FileLanguage = None,
) -> None:
    """Add examples in which a term, and its word in the post-edit, is a synonym, an antonym or a random word."""
    from redraft.learning.corpus.augmentation import Augmenter
    from redraft.learning.corpus.dictionaries import read_dictionaries, read_word_pairs

    kinds = dict.fromkeys(kind or [Swap.SYNONYM, *[Swap.ANTONYM] * bool(antonyms)])
    if Swap.ANTONYM in kinds and not antonyms:
        raise RedraftError("--kind antonym needs --antonyms")
    corpus, matcher = _open(data, None, Wanted(source_lang, target_lang), output, [*dictionary, synonyms, antonyms])
    if not any(example.glossary for example in corpus.train):
        raise InputError(data, "has no terms; `redraft data mine` finds them")
    related = (read_word_pairs(path) if path else () for path in (synonyms, antonyms))
    augmenter = Augmenter(read_dictionaries(dictionary), matcher, seed, *related)

    def examples() -> Iterator["Example"]:
        for example in corpus.train:
            yield from () if only_new else (example,)
            yield from filter(None, (augmenter.swapped(example, one) for one in kinds))

    write_examples(output, examples())


def filter_noise(
    data: Data,
    output: Output,
    exclude: Annotated[
        list[Path] | None, typer.Option(help="Drop the sources that this data has. Repeat it.", show_default=False)
    ] = None,
    max_words: Annotated[int, typer.Option(min=1, help="The longest text to keep.")] = 100,
    max_ratio: Annotated[float, typer.Option(min=1, help="The longest text's length over the shortest's.")] = 2.5,
    max_edit_rate: Annotated[
        float, typer.Option(min=0, max=1, help="The share of words in which draft and post-edit may differ.")
    ] = 0.9,
    reviewed: Reviewed = None,
    source_lang: FileLanguage = None,
    target_lang: FileLanguage = None,
) -> None:
    """Drop triplets that are empty, repeated, misaligned, untranslated, in the wrong language or held out."""
    from redraft.learning.corpus.filtering import NoiseFilter
    from redraft.learning.corpus.reading import open_corpus
    from redraft.learning.corpus.splitting import HeldOut

    corpus, matcher = _open(data, reviewed, Wanted(source_lang, target_lang), output, exclude or ())
    others = [open_corpus(path, Wanted(source_lang, target_lang)) for path in exclude or ()]
    held_out = HeldOut(chain(corpus.dev, corpus.test, *others))
    noise = NoiseFilter(matcher, held_out, max_words, max_ratio, max_edit_rate)
    write_examples(output, noise.kept(corpus.train))
    for reason, count in noise.dropped.most_common():
        typer.echo(f"{count} dropped: {reason}", err=True)


def _open(
    data: Path, reviewed: Path | None, wanted: Wanted, output: Path, others: Iterable[Path | None]
) -> tuple["Corpus", "Matcher"]:
    from redraft.learning.corpus.reading import open_corpus
    from redraft.terms.matching import matcher_for

    corpus = open_corpus(data, wanted, reviewed=reviewed)
    protect_inputs(output, [data, reviewed, *corpus.files, *others])
    return corpus, matcher_for(corpus.languages or assumed(wanted))
