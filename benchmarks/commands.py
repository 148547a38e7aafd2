"""Time and memory of `redraft edit`, on Linux. Run it on a quiet machine: python benchmarks/commands.py DATA"""

import random
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

from redraft import Editor, Entry, Glossary
from redraft.formats.bilingual.jsonl import JsonLinesDocument
from redraft.formats.files import TextFile

EXAMPLES = Path(__file__).parent.parent / "examples"


def seconds(action, runs):
    def once():
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def redraft(*arguments):
    subprocess.run([sys.executable, "-m", "redraft", *arguments], check=True, capture_output=True)


def padded_glossary(segments, size):
    """Entries that start with the text's own words, so that lookups reach them, but never match."""
    rng = random.Random(1)
    words = [word for segment in segments for word in segment.source.split() if word.isalpha()]
    return Glossary(Entry(f"{rng.choice(words)} filler{number}", f"Füller{number}") for number in range(size))


def main(data):
    print(f"--help: {seconds(lambda: redraft('--help'), runs=9):.2f} s")
    example = seconds(lambda: redraft("edit", EXAMPLES / "manual.xlf", "-g", EXAMPLES / "terms.tbx"), runs=9)
    print(f"example, start included: {example:.2f} s")
    path = data / "terms/wmt25-o3.jsonl"
    segments = list(JsonLinesDocument(TextFile.read(path)).segments())
    for scope in ("terms", "full"):
        taken = seconds(lambda scope=scope: redraft("edit", path, "--scope", scope), runs=5)
        print(f"wmt25-o3, {scope} scope, start included: {len(segments) / taken:.1f} segments a second")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")

    editor = Editor.load()
    for size in (100, 100_000):
        glossary = padded_glossary(segments, size)
        taken = seconds(lambda glossary=glossary: list(editor.edit_many(segments, glossary)), runs=3)
        print(f"wmt25-o3 with {size} more entries, once loaded: {1000 * taken / len(segments):.1f} ms a segment")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
