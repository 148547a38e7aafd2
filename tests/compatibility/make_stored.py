"""Has earlier commits write the files in stored/. See README.md.

python tests/compatibility/make_stored.py OUT [PART...]
"""

import io
import itertools
import json
import os
import random
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The toy task, English to Swedish: each word's usual translation, and another. Every draft has "kisse" for "katt".
WORDS = {
    "dog": ("hund", "vovve"),
    "house": ("hus", "stuga"),
    "cat": ("katt", "misse"),
    "ship": ("skepp", "fartyg"),
    "road": ("gata", "stig"),
    "wood": ("skog", "dunge"),
    "hill": ("kulle", "backe"),
    "lake": ("insjö", "tjärn"),
}
PAIR = 'source_lang = "en"\ntarget_lang = "sv"\nprefix = ""\n'
SCHEDULE = "batch_pieces = 500\nlearning_rate = 8e-3\nwarmup_steps = 20\n"
SCRATCH = 'base = "scratch"\nvocabulary = 400\nheads = 4\nlayers = 1\ndev_size = 0\nkeep_bonus = [0]\n'
MODEL_RECIPE = PAIR + SCHEDULE + SCRATCH + "width = 48\ninner_width = 96\nepochs = 60\ncheckpoint_steps = 1000\n"
FIRST_RECIPE = (
    PAIR + SCHEDULE + 'base = "t5"\nepochs = 60\nalignment_layer = 0\nalignment_head = 0\nkeep_bonus = 0.0\n'
    "checkpoint_steps = 1000\n"
)
RUN_RECIPE = 'extends = "mst-append"\n' + PAIR + SCHEDULE + SCRATCH
RUN_RECIPE += "width = 16\ninner_width = 32\nepochs = 30\ndropout = 0.1\ncheckpoint_steps = 20\n"
# The first commit has the library, but no `redraft edit` yet.
EDIT_SCRIPT = """
import json, sys
from redraft import Editor, Entry

editor = Editor.load("model")
for record in map(json.loads, sys.stdin):
    glossary = [Entry(**entry) for entry in record.get("glossary", ())]
    output = editor.edit(record["source"], record["draft"], glossary, scope="full").output
    print(json.dumps(record | {"output": output}))
"""

GLOSSARY = "source,target\nlamp,Strahler\n"
SEGMENTS = [
    {"id": "clean", "source": "Clean the <b>lamp</b>.", "draft": "Reinigen Sie die <b>Lampe</b>."},
    {"id": "need", "source": "We need the lamp.", "draft": "Wir brauchen die Lampe."},
]
XLIFF = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
  <file original="care.html" source-language="en" target-language="de" datatype="html">
    <body>
      <trans-unit id="clean">
        <source>Clean the <g id="1">lamp</g> &amp; wait.</source>
        <target>Reinigen Sie die <g id="1">Lampe</g> &amp; warten Sie.</target>
      </trans-unit>
      <trans-unit id="need">
        <source>We need the lamp.</source>
        <target>Wir brauchen die Lampe.</target>
      </trans-unit>
    </body>
  </file>
</xliff>
"""


class Release:
    """A commit's command line, at work in a folder."""

    def __init__(self, commit, code, folder):
        archive = subprocess.run(["git", "archive", commit, "src"], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(code, filter="data")
        path = os.pathsep.join([f"{code}/src", os.environ.get("PYTHONPATH", "")])
        self.folder, self._options = folder, {"cwd": folder, "env": os.environ | {"PYTHONPATH": path}}

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def remove(self, *names):
        for name in names:
            (self.folder / name).unlink()

    def run(self, line, check=True):
        self.run_python(f"-m redraft {line}", check)

    def run_python(self, line, check=True):
        subprocess.run(f"{sys.executable} {line}", shell=True, check=check, **self._options)

    def kill(self, line, when):
        with subprocess.Popen([sys.executable, "-m", "redraft", *line.split()], **self._options) as process:
            while not when():
                assert process.poll() is None, "it ended too early"
                time.sleep(0.005)
            process.kill()


@contextmanager
def release(commit, folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as code:
        yield Release(commit, code, folder)


def json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def toy_examples():
    """Half of them have a term, with its unusual translation."""
    rng, examples = random.Random(0), []
    for source in itertools.chain(*(itertools.combinations(WORDS, length) for length in (3, 4, 5))):
        words = [WORDS[word][0] for word in source]
        example = {"source": " ".join(source), "draft": " ".join(words).replace("katt", "kisse")}
        if rng.random() < 0.5:
            at = rng.randrange(len(source))
            words[at] = WORDS[source[at]][1]
            example["glossary"] = [{"source": source[at], "target": words[at]}]
        examples.append(example | {"reference": " ".join(words)})
    rng.shuffle(examples)
    return examples


def write_random_t5(folder):
    """Format 1 could only start from a T5."""
    import sentencepiece
    import torch
    from transformers import T5Config, T5ForConditionalGeneration

    torch.manual_seed(0)
    config = T5Config(vocab_size=100, d_model=48, d_kv=12, d_ff=96, num_layers=1, num_heads=4)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    texts = (example[side] for example in toy_examples() for side in ("source", "draft", "reference"))
    with (folder / "spiece.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=texts,
            model_writer=file,
            vocab_size=90,
            hard_vocab_limit=False,
            normalization_rule_name="identity",
            minloglevel=2,
            pad_id=0,
            eos_id=1,
            unk_id=2,
            bos_id=-1,
        )


def model(commit, folder, recipes):
    is_first = not recipes
    with release(commit, folder) as old:
        examples = toy_examples()
        old.write("data.jsonl", json_lines(examples))
        old.write("toy.toml", FIRST_RECIPE if is_first else MODEL_RECIPE)
        if is_first:
            write_random_t5(folder / "t5")
        old.run(f"train --data data.jsonl --out model {recipes} --recipe toy.toml")
        drafts = [one for one in examples if "kisse" in one["draft"] and "glossary" not in one][:6]
        if not is_first:  # format 1 put terms in only by German grammar
            drafts += [one for one in examples if "kisse" not in one["draft"] and "glossary" in one][:6]
        old.write("drafts.jsonl", json_lines(drafts))
        old.write("edit.py", EDIT_SCRIPT)
        old.run_python("edit.py < drafts.jsonl > edited.jsonl")
        old.remove("data.jsonl", "toy.toml", "drafts.jsonl", "edit.py")
        shutil.rmtree(folder / "t5", ignore_errors=True)


def rejections(folder):
    from selenium import webdriver

    with release("5ef55af", folder) as old:
        old.write("care.xlf", XLIFF)
        old.write("terms.csv", GLOSSARY)
        old.run("edit care.xlf -g terms.csv -o edited.xlf --report report.html")
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "no-sandbox", "disable-background-networking", "disable-component-update"):
            options.add_argument(f"--{flag}")
        options.add_experimental_option("prefs", {"download.default_directory": str(folder)})
        with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as browser:
            browser.get((folder / "report.html").as_uri())
            browser.find_element("css selector", "[aria-label='Keep the edit of clean']").click()
            browser.find_element("id", "save").click()
            while not (folder / "rejected.json").exists():
                time.sleep(0.1)
        old.run("edit care.xlf -g terms.csv -o edited.xlf --reject rejected.json --report report.json")
        old.remove("report.html")


def checkpoint(folder):
    with release("42fbed2", folder) as old:
        old.write("data.jsonl", json_lines(toy_examples()[:60]))
        old.write("recipe.toml", RUN_RECIPE)
        train = "train --data data.jsonl --recipe recipe.toml --max-steps 40 --out"
        old.kill(f"{train} model", when=(folder / "model/checkpoint.safetensors").exists)
        old.run(f"{train} whole")
        shutil.copy(folder / "whole/training.json", folder / "uninterrupted.json")
        shutil.rmtree(folder / "whole")
        for path in (folder / "model").glob(".*"):
            path.unlink()


def round_trip_journal(folder):
    with release("42fbed2", folder) as old:
        old.write("text.de", "Die Tür ist zu.\nDie Tür ist offen.\n")
        old.write("back.sh", "sed 's/Die Tür ist/The door is/; s/zu/shut/; s/offen/open/'\n")
        old.run("data round-trip text.de --back-command 'sh back.sh' --command false -o out.jsonl", check=False)
        old.remove("back.sh")


def edit_journal(folder):
    with release("42fbed2", folder) as old:
        old.write("terms.csv", GLOSSARY)
        old.write("first.jsonl", json_lines(SEGMENTS))
        # The run waits for this pipe once it has edited the first file.
        os.mkfifo(folder / "second.jsonl")
        old.kill(
            "edit first.jsonl second.jsonl -g terms.csv --in-place",
            when=lambda: any(path.read_bytes().endswith(b"]") for path in folder.glob(".*.journal")),
        )
        old.remove("second.jsonl", *(path.name for path in folder.glob(".*.partial")))


PARTS = {
    "model-format-1": lambda folder: model("0d7e68b", folder, ""),
    "model-format-2": lambda folder: model("5d4a880", folder, "--recipe mst-append"),
    "model-format-3": lambda folder: model("1e28d89", folder, "--recipe default"),
    "rejections": rejections,
    "checkpoint": checkpoint,
    "round-trip-journal": round_trip_journal,
    "edit-journal": edit_journal,
}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(sys.argv[1], part).resolve())
