"""Training a phrase-based model."""

import time

from redraft.formats.writing import staged_folder
from redraft.learning.corpus.dictionaries import read_dictionaries
from redraft.learning.statistical.language_model import LanguageModel
from redraft.learning.statistical.tokens import split
from redraft.learning.training.cards import write_card, write_files
from redraft.learning.training.data import REAL, TrainingData
from redraft.learning.training.job import Job
from redraft.learning.training.observing import Observer
from redraft.learning.training.recipe import Recipe
from redraft.learning.training.tuning import Judgement
from redraft.models.config import Preparation
from redraft.models.folder import LEXICON_FILE, packed
from redraft.research.combining.training import weigh
from redraft.research.phrase_based.decoder import FEATURES
from redraft.research.phrase_based.model import LANGUAGE_MODEL_FILE, TABLE_FILE
from redraft.research.phrase_based.phrases import PhraseTable, PostEdit


def train_phrases(job: Job, recipe: Recipe, data: TrainingData, observer: Observer) -> Judgement | None:
    """Real post-edits fill the phrase table. Other data, and rows without a draft, serve the language model."""
    began, dictionary = time.monotonic(), read_dictionaries(job.dictionaries)
    real = [(split(one.source), split(one.draft), split(one.reference)) for one in data.samples[REAL] if one.draft]
    observer.note(f"{recipe.languages}: {len(real)} post-edits, and {len(data.dev)} for dev.")
    with staged_folder(job.out) as folder:
        lexicon = data.lexicon()
        edits = [
            PostEdit(lexicon.in_context(source, draft) if recipe.source_input else draft, draft, reference)
            for source, draft, reference in real
        ]
        table = PhraseTable.learnt(edits, recipe.longest_phrase)
        texts = (split(example.reference) for sample in data.samples.values() for example in sample)
        language_model = LanguageModel.learnt(texts, recipe.ngram_order)
        lines = {TABLE_FILE: table.lines(), LANGUAGE_MODEL_FILE: language_model.lines(), LEXICON_FILE: lexicon.lines()}
        write_files(folder, {name: packed(own) for name, own in lines.items()})
        preparation = Preparation(kind="word#source" if recipe.source_input else "plain")
        recipe.config_with(preparation=preparation, weights=FEATURES, aligns=False).write(folder)
        rounds = recipe.tuning_rounds if job.max_steps is None else min(job.max_steps, recipe.tuning_rounds)
        judgement = weigh(folder, data.dev, rounds, observer, data.terms_to_judge(dictionary)) if data.dev else None
        phrases = sum(map(len, table.phrases.values()))
        record = {"recipe": recipe.model_dump(), "phrases": phrases, "steps": [], "seconds": [time.monotonic() - began]}
        write_card(folder, recipe.languages, [job.data_fact, f"Phrase pairs: {phrases}."], record, judgement)
    return judgement
