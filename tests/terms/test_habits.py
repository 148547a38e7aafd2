import json
import pickle
from dataclasses import replace

import pytest

from redraft import Entry, Glossary
from redraft.core.language_tags import DEFAULT_PAIR
from redraft.core.options import Device, Settings
from redraft.formats.language_choice import Wanted
from redraft.jobs.batch_editing import _EditTask
from redraft.jobs.pipelines import Pipelines
from redraft.terms.habits import Habits


def habit(*drafts):
    return Habits(("key", draft) for draft in drafts).of("Key")


def test_a_usual_word_gains_and_a_rare_one_loses():
    found = habit(*(f"Taste F{number} drücken" for number in range(9)), "Die Umschalttasten", "Der private Schlüssel")
    assert found.log_odds("Tasten") > 0 > found.log_odds("Schlüssel")


def test_repeats_of_a_draft_make_no_habit():
    assert habit(*["Taste drücken"] * 50, "Der Schlüssel") is None
    assert habit(*(f"Taste {number} drücken" for number in range(50))) is None


USUAL = [(f"Press key F{number}.", f"Drücken Sie die Taste F{number}.") for number in range(12)]
RARE = ("Enter the key.", "Geben Sie den Schlüssel ein.")


def confidences(command, write, verb, segments):
    write("terms.csv", "source,target\nkey,Schaltfläche\n")
    path = write("in.jsonl", "".join(json.dumps({"source": one, "draft": other}) + "\n" for one, other in segments))
    if verb == "check":
        found = json.loads(command("check", path, "-g", "terms.csv", "--json").stdout)["violations"]
    else:
        lines = command("edit", path, "-g", "terms.csv").stdout.splitlines()
        found = [json.loads(line)["terms"][0] for line in lines]
    return [one["confidence"] for one in found]


@pytest.mark.parametrize("verb", ["edit", "check"])
def test_the_rest_of_a_file_counts_in_a_grade(command, write, verb):
    usual_alone, rare_alone = confidences(command, write, verb, [USUAL[0], RARE])
    usual, *_, rare = confidences(command, write, verb, [*USUAL, RARE])
    assert usual > usual_alone
    assert rare < rare_alone


def test_habits_reach_another_process():
    glossary = Glossary([Entry("key", "Knopf")]).with_habits(Habits(("key", draft) for _, draft in USUAL))
    task = _EditTask(Pipelines(None, Wanted(), Device.CPU).model, DEFAULT_PAIR, Settings(), False, glossary)
    received = pickle.loads(pickle.dumps(task))
    assert received.glossary.habits.of("key").log_odds("Taste") > 0
    assert received.settings == task.settings != replace(task, glossary=Glossary(glossary)).settings
