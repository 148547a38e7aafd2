import json

import pytest
import sacrebleu

from redraft import Glossary
from redraft.core.language_tags import Languages
from redraft.learning.evaluation.comparison import EditedRecord, compare

REFERENCE = "Wir reinigen den Strahler heute ."
BETTER = {
    "source": "We clean the lamp",
    "draft": "Wir reinigen die Lampe heute .",
    "output": REFERENCE,
    "reference": REFERENCE,
}
WORSE = BETTER | {"draft": REFERENCE, "output": REFERENCE.replace("Wir", "wir")}
SAME = BETTER | {"output": BETTER["draft"]}


def comparison(*records):
    return compare([EditedRecord(**record) for record in records], Glossary(), Languages())


def test_scores_are_sacrebleus_and_ter_minds_case():
    result = comparison(BETTER, WORSE, SAME)
    outputs, references = [record["output"] for record in (BETTER, WORSE, SAME)], [[REFERENCE] * 3]
    assert (result.segments, result.modified, result.improved, result.deteriorated) == (3, 2, 1, 1)
    assert (result.scores["TER"].draft, result.scores["TER"].output) == pytest.approx((400 / 18, 300 / 18))
    assert result.scores["BLEU"].output == pytest.approx(sacrebleu.corpus_bleu(outputs, references).score)
    assert result.scores["chrF2++"].output == pytest.approx(
        sacrebleu.corpus_chrf(outputs, references, word_order=2).score
    )


@pytest.mark.parametrize(("improved", "expected"), [(0, 1), (1, 1), (3, 0.25), (30, 0)])
def test_significance_grows_with_the_evidence(improved, expected):
    result = comparison(*[BETTER] * improved, *[SAME] * 10)
    assert result.scores["TER"].p_value == pytest.approx(expected, abs=0.03)


def test_the_command_reads_records_and_lines_alike(redraft, write):
    records = [BETTER, SAME]
    write("terms.csv", "lamp,Strahler\n")
    write("edited.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    for field in BETTER:
        write(field, "".join(record[field] + "\n" for record in records))
    result = json.loads(redraft("evaluate", "edited.jsonl", "-g", "terms.csv", "--json").stdout)
    assert (result["scores"]["Term%"]["draft"], result["scores"]["Term%"]["output"]) == (0, 50)
    arguments = "--source source --draft draft --edited output --reference reference -g terms.csv"
    table = redraft("evaluate", *arguments.split()).stdout
    assert "Term%       0.00   50.00  +50.00" in table
    assert "2 segments: 1 modified, 1 improved, 0 deteriorated" in table


def test_a_record_without_a_reference_is_named(redraft, write):
    done = redraft("evaluate", write("a.jsonl", '{"source": "a", "draft": "b", "output": "c"}'))
    assert done.returncode == 2
    assert "line 1: the field 'reference' is missing" in done.stderr
