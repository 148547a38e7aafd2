"""Raw outputs and their scores. A score's key is a system and a set, as in "nmt/mst-append, forced @ nmt.test"."""

from functools import cached_property, partial
from itertools import product

from sacremoses import MosesDetokenizer

from benchmarks.papers.tasks import TASKS
from benchmarks.wan2020.models import MODELS, START
from redraft.core.words import capitalise
from redraft.editing.hints import hints_of
from redraft.learning.corpus.swaps import Swap
from redraft.learning.evaluation.scores import measure, text_metrics
from redraft.models.kinds import load_model
from redraft.models.scheduling import side_by_side
from redraft.models.seq2seq.moses import Moses

CASCADE_MT = {"MT": "open/mt", "cMT": "open/real-terms"}
CASCADE_APE = {"APE": "nmt/mst", "cAPE": "nmt/mst-append"}
# Section 8's probe, for the models that Tables 7 and 8 have. They force terms only after fine-tuning with swapped ones.
PROBED = ("nmt/mst-append", "nmt/ms-levt")


def targets(example):
    return [term.target for term in example.glossary or ()]


def drafts_of(test, examples):
    return [example.draft for example in examples]


def has_tokens(output, term):
    return f" {term} " in f" {output} "


def swapped_only(example, original):
    return example.model_copy(
        update={"glossary": [one for one in example.glossary if one.target not in targets(original)]}
    )


def scored(examples, outputs, references=None, has_term=has_tokens):
    if not examples:
        return {"segments": 0}
    references = references or [example.reference for example in examples]
    hits = [has_term(output, term) for one, output in zip(examples, outputs, strict=True) for term in targets(one)]
    scores = {name: measure(text_metrics()[name], outputs, references).score for name in ("TER", "BLEU")}
    scores |= {"Term%": 100 * sum(hits) / len(hits)} if hits else {}
    return {"segments": len(examples)} | {name: round(score, 2) for name, score in scores.items()}


class Experiments:
    def __init__(self, tasks, workshop):
        self._tasks, self._workshop = tasks, workshop

    def baselines(self):
        scores = {}
        for name in (f"{task}.{part}" for task, part in product(TASKS, ("train", "dev", "test"))):
            counts = [len(targets(example)) for example in self._tasks.examples(name)]
            marked = sum(map(bool, counts))
            average = round(sum(counts) / max(marked, 1), 2)
            scores[f"data @ {name}"] = {"segments": len(counts), "with terms": marked, "terms": average}
        for test in ("pbmt.test", "nmt.test"):
            examples = self._tasks.examples(test)
            scores[f"do-nothing @ {test}"] = scored(examples, drafts_of(test, examples))
        return scores | self._probe("do-nothing", drafts_of)

    def of_model(self, name):
        scores = {f"{name} @ dev": self._workshop.summary(name)}
        if name.startswith("open/"):
            return scores | self._translation(name)
        can_force = MODELS[name].recipe in ("mst-append", "ms-levt")
        for forces in (False, True)[: 1 + can_force] if not name.endswith(START) else ():
            system, test = name + ", forced" * forces, f"{name.partition('/')[0]}.test"
            examples = self._tasks.examples(test)
            outputs = self._outputs(name, test, examples, forces)
            scores[f"{system} @ {test}"] = scored(examples, outputs)
            if name.startswith(PROBED) and (name.endswith("+ft") or not forces):
                scores |= self._probe(system, partial(self._outputs, name, forces=forces))
        return scores

    def cascades(self):
        """The MT systems translate the sources of the NMT test set, and their output is the draft."""
        test, detokeniser = self._tasks.examples("nmt.test"), MosesDetokenizer("en")
        sources = [capitalise(detokeniser.detokenize(example.source.split())) for example in test]
        untokenised = [
            one.model_copy(update={"source": text, "draft": None}) for one, text in zip(test, sources, strict=True)
        ]
        scores = {}
        for first, translator in CASCADE_MT.items():
            drafts = list(map(self._german.prepared, self._outputs(translator, "nmt.test", untokenised)))
            drafted = [one.model_copy(update={"draft": draft}) for one, draft in zip(test, drafts, strict=True)]
            scores[f"{first} @ cascade"] = scored(test, drafts)
            for second, editor in CASCADE_APE.items():
                scores[f"{first} → {second} @ cascade"] = scored(test, self._outputs(editor, f"after-{first}", drafted))
        return scores

    def _translation(self, name):
        """Wikt975's terms are in dictionary form and may be part of a compound, so a substring counts."""
        scores = {}
        can_force = name == "open/mt-append"
        for test, forces in product(("open.dev", "news.mined", "news.wikt975"), (False, True)[: 1 + can_force]):
            has_term = str.__contains__ if test == "news.wikt975" else has_tokens
            examples = [example.model_copy(update={"draft": None}) for example in self._tasks.examples(test)]
            outputs = list(map(self._german.tokenised, self._outputs(name, test, examples, forces, has_term)))
            references = [self._german.tokenised(example.reference) for example in examples]
            scores[f"{name}{', forced' * forces} @ {test}"] = scored(examples, outputs, references, has_term)
        return scores

    def _probe(self, system, outputs_for):
        """Term% counts the swapped terms alone. Stability compares with the output for the original term."""
        originals = self._tasks.examples("nmt.test")
        original_outputs = outputs_for("nmt.test", originals)
        before = {(one.source, one.draft): (one, text) for one, text in zip(originals, original_outputs, strict=True)}
        scores, pooled = {}, ([], [])
        for swap in Swap:
            examples = self._tasks.examples(f"nmt.{swap}")
            outputs = outputs_for(f"nmt.{swap}", examples)
            earlier = [before[example.source, example.draft] for example in examples]
            swapped = [swapped_only(one, original) for one, (original, _) in zip(examples, earlier, strict=True)]
            scores[f"{system} @ nmt.{swap}"] = scored(swapped, outputs)
            scores[f"{system} @ stability.{swap}"] = scored(swapped, outputs, [text for _, text in earlier])
            if swap is not Swap.RANDOM:
                pooled[0].extend(swapped)
                pooled[1].extend(outputs)
        return scores | {f"{system} @ nmt.augmentation": scored(*pooled)}

    def _outputs(self, name, test, examples, forces=False, has_term=has_tokens):
        """Forcing starts from the free output, and decodes again only where that lacks a term. Derailing gives ""."""

        def make():
            model = load_model(self._workshop.trained(name))
            editor = model.post_editor(model.config)

            def decoded(example, forced=()):
                hints = hints_of(example, self._tasks.matcher)
                return editor.post_edit(example.source, hints, example.draft or "", forced) or ""

            def with_terms(pair):
                example, output = pair
                has_all = all(has_term(output, term) for term in targets(example))
                return output if has_all else decoded(example, targets(example)) or output

            if forces:
                return list(side_by_side(with_terms, zip(examples, self._outputs(name, test, examples), strict=True)))
            return list(side_by_side(decoded, examples))

        return self._workshop.kept(name, test + ".forced" * forces, make)

    @cached_property
    def _german(self):
        return Moses.learnt("de", (example.reference for example in self._tasks.examples("nmt.train")))
