"""From parallel text to the weights."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path

from redraft.core.errors import RedraftError
from redraft.core.language_tags import Languages, language_code
from redraft.editing.loading import pipeline_for
from redraft.editing.term_rewriter import TermRewriter
from redraft.formats.bilingual.jsonl import Example, records
from redraft.formats.streaming import StreamedFile
from redraft.learning.grader.cases import Case, CaseMaker
from redraft.learning.grader.questions import Teacher
from redraft.learning.grader.regression import Choice, fit
from redraft.learning.grader.senses import SenseTable
from redraft.learning.grader.sightings import Pairs, headings, parallel_treebank
from redraft.learning.grader.written import written_cases
from redraft.terms.reading import Models
from redraft.terms.weights import Weights

_HEADINGS_PER_LANGUAGE = 140


def read_texts(paths: Iterable[Path]) -> dict[str, Pairs]:
    """By the language that each file is named after."""
    texts: dict[str, Pairs] = {}
    for path in paths:
        examples = records(StreamedFile(path), Example)
        texts[language_code(path.stem)] = [(example.source, example.reference) for example in examples]
    if len(texts) < 2:
        raise RedraftError("give text in at least two languages, each in a file named like de.jsonl")
    return texts


def make_cases(texts: Mapping[str, Pairs], treebanks: Path | None, models: Models) -> Iterator[Case]:
    """`texts` has English sentences with their translations, for each of at least two languages."""
    table, codes = SenseTable.read(), sorted(texts)
    for code, other in zip(codes, [*codes[1:], codes[0]], strict=True):
        teacher = teacher_for(code, models)
        grammar = teacher.proposer.grammar if teacher.proposer else None
        maker = CaseMaker(teacher.judge.matcher, teacher.reader, grammar, table)
        yield from maker.from_headings(texts[code], headings(texts[other], other), _HEADINGS_PER_LANGUAGE)
        yield from maker.from_senses(texts[code])
        yield from maker.from_senses(parallel_treebank(treebanks, code) if treebanks else [])
        yield from written_cases(code)


def fit_weights(cases: Iterable[Case], models: Models, report: Callable[[str], None]) -> Weights:
    """A question that no case teaches keeps the weights that the models have."""
    teacher = cache(partial(teacher_for, models=models))
    choices: dict[str, list[Choice]] = defaultdict(list)
    for case in cases:
        for question, choice in teacher(case.language).lessons(case):
            choices[question].append(choice)
    for question, own in choices.items():
        report(f"Fitting '{question}' on {len(own)} examples.")
    return Weights({**models.weights.by_question, **{question: fit(own) for question, own in choices.items()}})


def teacher_for(code: str, models: Models) -> Teacher:
    pipeline = pipeline_for(Languages("en", code), models)
    if not (pipeline.judge.reader and isinstance(pipeline.term_rewriter, TermRewriter)):
        raise RedraftError(f"the encoder cannot align the language '{code}'")
    return Teacher(pipeline.judge, pipeline.judge.reader, pipeline.term_rewriter.proposer)
