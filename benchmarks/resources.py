"""Whether resource files are checked in linear time: python benchmarks/resources.py DATA [--times 10] [--quick]

Each sample in DATA/resources is checked at its own size, and with its entries repeated under new keys. Every text
of a copy gets a number, so that no segment is answered as a repeat. The time is this process's CPU time for the
command, with the models loaded before.
"""

import argparse
import copy
import json
import re
import shutil
import tempfile
import time
from pathlib import Path

import yaml
from lxml import etree
from typer.testing import CliRunner

from redraft.cli import app


def numbered(value, number):
    if isinstance(value, dict):
        return {key: inner if key == "state" else numbered(inner, number) for key, inner in value.items()}
    return f"{value} ({number})" if isinstance(value, str) and value else value


def repeated(entries, numbers):
    kept = {key: value for key, value in entries.items() if key.startswith("@@")}
    others = [(key, value) for key, value in entries.items() if key not in kept]
    return kept | {f"{key}_{number}": numbered(value, number) for number in numbers for key, value in others}


def grown_json(data, numbers):
    value = json.loads(data)
    value = value | {"strings": repeated(value["strings"], numbers)} if "strings" in value else repeated(value, numbers)
    return json.dumps(value, indent=2, ensure_ascii=False).encode()


def grown_yaml(data, numbers):
    value = {language: repeated(entries, numbers) for language, entries in yaml.safe_load(data).items()}
    return yaml.safe_dump(value, allow_unicode=True).encode()


def grown_xml(data, numbers):
    root = etree.fromstring(data)
    for entry in list(root.iterchildren("string", "plurals", "string-array", "data", "context")):
        root.remove(entry)
        for number in numbers:
            root.append(twin := copy.deepcopy(entry))
            twin.set("name", f"{entry.get('name')}_{number}")
            for element in twin.iter("name", "string", "item", "value", "source", "translation"):
                element.text = numbered((element.text or "").strip(), number)
    return etree.tostring(root, encoding="utf-8")


def grown_strings(data, numbers):
    return b"\n".join(re.sub(rb'" = "(.*)";', rb'_%d" = "\1 (%d)";' % (n, n), data) for n in numbers)


def grown_properties(data, numbers):
    return b"\n".join(re.sub(rb"(?m)^(\S+) = ([^\r\n]*)", rb"\1_%d = \2 (%d)" % (n, n), data) for n in numbers)


GROWERS = {".yml": grown_yaml, ".strings": grown_strings, ".properties": grown_properties}
GROWERS |= dict.fromkeys([".json", ".arb", ".xcstrings"], grown_json)
GROWERS |= dict.fromkeys([".xml", ".resx", ".ts"], grown_xml)


def check(sample, probe, numbers, flags):
    """The segments, and the seconds."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(sample, Path(name, "app"), copy_function=shutil.copyfile))
        for file in filter(None, (probe["source_file"], probe["target_file"])):
            path = folder / file
            path.write_bytes(GROWERS[path.suffix](path.read_bytes(), numbers))
        terms = Path(name, "terms.csv")
        terms.write_text("en,de\n{source},{target}\n".format(**probe["glossary"]), encoding="utf-8")
        arguments = ["check", str(folder / probe["target_file"]), "-g", str(terms), "--target-lang", "de", *flags]
        start = time.process_time()
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
        seconds = time.process_time() - start
    return int(re.search(r"Segments: \d+ of (\d+)", done.stderr)[1]), seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--quick", action="store_true", help="check without a model")
    arguments = parser.parse_args()
    samples, flags = arguments.data / "resources", ["--quick"] * arguments.quick
    print(f"| Sample | Segments | Seconds | Segments at {arguments.times} times | Seconds | Ratio |")
    print("|---|---|---|---|---|---|")
    for name, probe in json.loads((samples / "probes.json").read_text("utf-8")).items():
        sizes = ([0], [1], range(2, arguments.times + 2))
        _warm_up, small, large = (check(samples / name, probe, numbers, flags) for numbers in sizes)
        print(f"| {name} | {small[0]:,} | {small[1]:.2f} | {large[0]:,} | {large[1]:.2f} | {large[1] / small[1]:.1f} |")


if __name__ == "__main__":
    main()
