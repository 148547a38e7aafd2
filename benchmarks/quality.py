"""The figures of docs/quality.md.

python benchmarks/quality.py terms DATA     each set in DATA/terms
python benchmarks/quality.py scopes DATA    full scope against terms scope
python benchmarks/quality.py bonus DATA     TER on mlqe-pe dev for several values of keep_bonus
"""

import argparse
import json
import re
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

import Stemmer
from sacrebleu.metrics import CHRF

from redraft import Editor, Entry, Glossary, Segment
from redraft.core.language_tags import Languages
from redraft.formats.bilingual.jsonl import objects
from redraft.formats.bilingual.parallel import parallel_lines
from redraft.formats.files import TextFile
from redraft.learning.evaluation.comparison import EditedRecord, compare
from redraft.learning.evaluation.significance import format_p
from redraft.models.folder import find_folder

SPLIT_BY = {"repair-languages": "target_lang", "sense": "kind"}


def read(data, name):
    records = [record for _, record in objects(TextFile.read(data / "terms" / f"{name}.jsonl"))]
    glossaries = (tuple(Entry(**entry) for entry in record["glossary"]) for record in records)
    return records, [Segment(one["source"], one["draft"], own) for one, own in zip(records, glossaries, strict=True)]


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


def lenient_term_rate(records, field):
    """As WMT25 counts: the target is a substring of the text, as written or with both stemmed."""
    stemmer = Stemmer.Stemmer(records[0].get("target_lang", "de"))

    def spellings(text):
        return text.lower(), " ".join(stemmer.stemWords(re.findall(r"\w+", text.lower())))

    hits = [
        any(map(str.__contains__, spellings(record[field]), spellings(entry["target"])))
        for record in records
        for entry in record["glossary"]
    ]
    return 100 * sum(hits) / len(hits)


def add_outputs(records, segments, model):
    """`output` with default options, and `all` with every repair made."""
    by_pair = defaultdict(list)
    for record, segment in zip(records, segments, strict=True):
        by_pair[record.get("source_lang", "en"), record.get("target_lang", "de")].append((record, segment))
    for (source, target), own in by_pair.items():
        editor = Editor.load(model, source_lang=source, target_lang=target)
        for (record, segment), result in zip(own, editor.edit_many(one for _, one in own), strict=True):
            record["all"] = record["output"] = result.output
            if any(term.status == "unresolved" for term in result.terms):
                record["all"] = next(editor.edit_many([segment], min_confidence=0)).output


def exact(records, field):
    """Russian is written with or without the dots on ё."""
    return sum(one[field].replace("ё", "е") in [text.replace("ё", "е") for text in one["accept"]] for one in records)


def terms(data, model):
    for path in sorted((data / "terms").glob("*.jsonl")):
        records, segments = read(data, path.stem)
        add_outputs(records, segments, model)
        fields = [field for field in ("draft", "output", "all", "rival") if field in records[0]]
        if "reference" in records[0]:
            chrf = CHRF(word_order=2, references=[[record["reference"] for record in records]])
            scores = {field: chrf.corpus_score([record[field] for record in records], None).score for field in fields}
            cells = (f"{field} {scores[field]:.2f} / {lenient_term_rate(records, field):.1f}" for field in fields)
            print(f"{path.stem}, chrF2++ / term %:", ", ".join(cells), flush=True)
            continue
        groups = defaultdict(list, {"": records})
        for record in records if path.stem in SPLIT_BY else ():
            groups[record[SPLIT_BY[path.stem]]].append(record)
        for name, own in groups.items():
            print(f"{path.stem} {name}, exact of {len(own)}:", ", ".join(f"{one} {exact(own, one)}" for one in fields))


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
    tasks = {task.__name__: task for task in (terms, scopes, bonus)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    tasks[arguments.task](arguments.data, arguments.model)
