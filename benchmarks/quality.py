"""The figures of docs/quality.md.

python benchmarks/quality.py terms DATA     each set in DATA/terms
python benchmarks/quality.py pooled DATA    100 edits to read, made with all of wmt25-o3's entries in one glossary
python benchmarks/quality.py scopes DATA    full scope against terms scope
python benchmarks/quality.py bonus DATA     TER on mlqe-pe dev for several values of keep_bonus
"""

import argparse
import json
import random
import re
import shutil
import tempfile
from pathlib import Path

import Stemmer

from redraft import Editor, Glossary, Segment
from redraft.core.language_tags import Languages
from redraft.formats.bilingual.jsonl import JsonLinesDocument, objects
from redraft.formats.bilingual.parallel import parallel_lines
from redraft.formats.files import TextFile
from redraft.learning.evaluation.comparison import EditedRecord, compare
from redraft.learning.evaluation.significance import format_p
from redraft.models.folder import find_folder

STEMMER = Stemmer.Stemmer("german")


def read(data, name):
    file = TextFile.read(data / "terms" / f"{name}.jsonl")
    return [record for _, record in objects(file)], list(JsonLinesDocument(file).segments())


def read_triplets(data, name):
    files = [TextFile.read(data / "ape" / f"{name}.{side}") for side in ("src", "mt", "pe")]
    rows = list(parallel_lines(files))
    return [{"source": row[0], "draft": row[1], "reference": row[2]} for row in rows], [
        Segment(*row[:2]) for row in rows
    ]


def outputs(editor, segments, scope="terms"):
    return [result.output for result in editor.edit_many(segments, scope=scope)]


def comparison(records, drafts, texts):
    edited = [
        EditedRecord(**record | {"draft": a, "output": b}) for record, a, b in zip(records, drafts, texts, strict=True)
    ]
    return compare(edited, Glossary(), Languages())


def lenient_term_rate(records, texts):
    """As WMT25 counts: the target is a substring of the text, as written or with both stemmed."""

    def spellings(text):
        return text.lower(), " ".join(STEMMER.stemWords(re.findall(r"\w+", text.lower())))

    hits = [
        any(map(str.__contains__, spellings(text), spellings(entry["target"])))
        for record, text in zip(records, texts, strict=True)
        for entry in record["glossary"]
    ]
    return 100 * sum(hits) / len(hits)


def terms(data, model):
    editor = Editor.load(model)
    for name in ("repair", "pitfalls", "wmt25-o3", "wmt25-tower", "sap", "news-wikt975"):
        records, segments = read(data, name)
        systems = [segment.draft for segment in segments], outputs(editor, segments)
        if "accept" in records[0]:
            exact = [
                sum(text in record["accept"] for record, text in zip(records, texts, strict=True)) for texts in systems
            ]
            print(f"{name}: exact {exact[0]} -> {exact[1]} of {len(records)}")
            continue
        scores = comparison(records, *systems).scores
        figures = {metric: (score.draft, score.output) for metric, score in scores.items()}
        figures["lenient term"] = [lenient_term_rate(records, texts) for texts in systems]
        print(
            f"{name}:",
            ", ".join(f"{metric} {draft:.1f} -> {output:.1f}" for metric, (draft, output) in figures.items()),
        )


def pooled(data, model):
    _, segments = read(data, "wmt25-o3")
    glossary = Glossary(entry for segment in segments for entry in segment.glossary)
    editor = Editor.load(model)
    results = [(segment.source, editor.edit(segment.source, segment.draft, glossary)) for segment in segments]
    changed = [(source, result) for source, result in results if result.changed]
    print(f"{len(glossary)} entries; {len(changed)} of {len(results)} segments changed")
    for number, (source, result) in enumerate(random.Random(1).sample(changed, 100), start=1):
        fixed = ", ".join(f"{term.source} -> {term.target}" for term in result.terms if term.status == "fixed")
        print(f"{number}. {fixed}\n   {source}\n - {result.draft}\n + {result.output}")


def report(name, result):
    ter = result.scores["TER"]
    counts = f"{result.modified} modified, {result.improved} improved, {result.deteriorated} deteriorated"
    print(f"{name}: TER {ter.draft:.3f} -> {ter.output:.3f} ({format_p(ter.p_value)}); {counts}", flush=True)


def scopes(data, model):
    editor = Editor.load(model)
    for name, (records, segments) in [
        ("mlqe-pe test", read_triplets(data, "mlqe-pe/test")),
        ("wmt25-o3", read(data, "wmt25-o3")),
    ]:
        report(name, comparison(records, outputs(editor, segments), outputs(editor, segments, "full")))


def bonus(data, model):
    records, segments = read_triplets(data, "mlqe-pe/dev")
    with tempfile.TemporaryDirectory() as scratch:
        config = shutil.copytree(find_folder(model), Path(scratch, "model")) / "config.json"
        edited = [None] * len(segments)
        for value in range(2, 9):
            config.write_text(json.dumps(json.loads(config.read_text()) | {"keep_bonus": value}))
            editor = Editor.load(config.parent)
            # What a lower bonus leaves alone, a higher one does too.
            edited = [
                text if text == segment.draft else editor.edit(segment.source, segment.draft, scope="full").output
                for segment, text in zip(segments, edited, strict=True)
            ]
            report(f"keep_bonus {value}", comparison(records, [segment.draft for segment in segments], edited))


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (terms, pooled, scopes, bonus)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    tasks[arguments.task](arguments.data, arguments.model)
