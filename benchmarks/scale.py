"""Time and memory of `redraft check` on large XLIFF files, on Linux: python benchmarks/scale.py DATA [SEGMENTS...]

The segments are real sources and drafts, numbered so that no two are equal. The TBX termbase has the glossaries of
the term sets, filled up with dictionary entries.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

TERMS = 10_000
SIZES = (10_000, 30_000, 100_000)


def lines(path):
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def material(data):
    records = [json.loads(line) for name in ("wmt25-o3", "sap") for line in lines(data / f"terms/{name}.jsonl")]
    pairs = [(record["source"], record["draft"]) for record in records]
    for name in ("mlqe-pe", "wmt-nmt"):
        pairs += zip(*(lines(data / f"ape/{name}/train.{side}") for side in ("src", "mt")), strict=True)
    dictionary = [tuple(line.split("\t")[:2]) for line in lines(data / "lexicon/wiktionary-en-de.tsv")]
    rng = random.Random(1)
    rng.shuffle(pairs)
    rng.shuffle(dictionary)
    own = [(entry["source"], entry["target"]) for record in records for entry in record["glossary"]]
    return pairs, list(dict.fromkeys(own + dictionary))[:TERMS]


def write_termbase(path, terms):
    with path.open("w", encoding="utf-8") as file:
        file.write('<martif type="TBX" xml:lang="en"><text><body>\n')
        for pair in terms:
            sections = (
                f'<langSet xml:lang="{language}"><tig><term>{escape(term)}</term></tig></langSet>'
                for language, term in zip(("en", "de"), pair, strict=True)
            )
            file.write(f"<termEntry>{''.join(sections)}</termEntry>\n")
        file.write("</body></text></martif>\n")


def write_xliff(path, pairs, size):
    def content(text, number):
        return f'<g id="1">{number}</g> {escape(text)}' if number % 4 == 0 else f"{number} {escape(text)}"

    with path.open("w", encoding="utf-8") as file:
        file.write('<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n')
        file.write('<file original="a" source-language="en" target-language="de" datatype="plaintext"><body>\n')
        for number, (source, draft) in enumerate(islice(cycle(pairs), size)):
            file.write(f'<trans-unit id="{number}">\n<source>{content(source, number)}</source>\n')
            file.write(f'<target state="translated">{content(draft, number)}</target>\n</trans-unit>\n')
        file.write("</body></file></xliff>\n")


def kilobytes(pid, field):
    """Of a process and of each of its helpers. VmRSS is what they hold now, and VmHWM their peaks so far."""
    with suppress(OSError, TypeError):
        yield pid, int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            yield from kilobytes(child, field)


def peaks_until_exit(process):
    """The peak megabytes of a process and of each of its helpers."""
    peaks = {}
    while process.poll() is None:
        peaks.update(kilobytes(process.pid, "VmHWM"))
        time.sleep(0.1)
    return [peak / 1024 for peak in peaks.values()]


def measure(*arguments):
    """Seconds, the sum of all processes' peak megabytes, and the summary."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "redraft", "check", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        peaks = peaks_until_exit(process)
        summary = process.stderr.read().splitlines()[-1]
    return time.perf_counter() - start, sum(peaks), summary


def main(data, sizes):
    pairs, terms = material(data)
    with tempfile.TemporaryDirectory() as folder:
        xliff, termbase = Path(folder, "segments.xlf"), Path(folder, "terms.tbx")
        write_termbase(termbase, terms)
        for size in sizes:
            write_xliff(xliff, pairs, size)
            for name, options in (("check --quick", ["--quick"]), ("check", [])):
                seconds, megabytes, summary = measure(xliff, "-g", termbase, "--json", *options)
                print(f"{name}, {size:,} segments: {seconds:.1f} s, {megabytes:.0f} MB. {summary}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), list(map(int, sys.argv[2:])) or SIZES)
