"""Translating with any sequence-to-sequence model that transformers can load."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages, language_code
from redraft.learning.networks.t5 import t5_prefix

_BATCH, _MOST_PIECES = 32, 400


class PretrainedMt:
    """T5 is told the languages by its prefix, and M2M-100, NLLB and mBART by their tags. Decoding is greedy."""

    def __init__(self, name: str, folder: Path, languages: Languages) -> None:
        library: Any = transformers
        library.logging.set_verbosity_error()
        library.logging.disable_progress_bar()
        try:
            self._tokenizer = library.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            self._model = library.AutoModelForSeq2SeqLM.from_pretrained(folder, trust_remote_code=False)
        except Exception as error:  # transformers raises many kinds
            cause = str(error).strip().partition("\n")[0]
            raise InputError(name, f"is no translation model that transformers can load: {cause}") from error
        self._model.to("cuda" if torch.cuda.is_available() else "cpu")
        self._prefix = self._prefix_for(name, languages)
        self._settings: dict[str, int] = {"num_beams": 1, "do_sample": False}
        if self._model.config.model_type == "t5":
            self._settings["decoder_start_token_id"] = self._tokenizer.pad_token_id
        if hasattr(self._tokenizer, "src_lang"):
            self._settings |= self._tagged(name, languages)

    def __call__(self, texts: Sequence[str]) -> list[str]:
        outputs, by_length = [""] * len(texts), sorted(range(len(texts)), key=lambda at: len(texts[at]))
        prompts = [self._prefix + text for text in texts]
        fitting = [at for at in by_length if len(self._tokenizer(prompts[at]).input_ids) <= _MOST_PIECES]
        for start in range(0, len(fitting), _BATCH):
            batch = fitting[start : start + _BATCH]
            inputs = self._tokenizer([prompts[at] for at in batch], padding=True, return_tensors="pt")
            longest = min(2 * inputs.input_ids.shape[1] + 10, _MOST_PIECES + 100)
            rows = self._model.generate(**inputs.to(self._model.device), max_new_tokens=longest, **self._settings)
            for at, text in zip(batch, self._tokenizer.batch_decode(rows, skip_special_tokens=True), strict=True):
                outputs[at] = text
        return outputs

    def _prefix_for(self, name: str, languages: Languages) -> str:
        source, target = languages.codes
        own = [language_code(getattr(self._tokenizer, key, None) or "") for key in ("source_lang", "target_lang")]
        if all(len(code) == 2 for code in own) and own != [source, target]:
            raise InputError(name, f"covers {Languages(*own)}, not {languages}")
        if self._model.config.model_type != "t5":
            return ""
        tasks = getattr(self._model.config, "task_specific_params", None) or {}
        if tasks and f"translation_{source}_to_{target}" not in tasks:
            raise InputError(name, f"does not translate {languages}")
        return f"{t5_prefix(languages)} "

    def _tagged(self, name: str, languages: Languages) -> dict[str, int]:
        vocabulary = self._tokenizer.get_vocab()
        known = [*getattr(self._tokenizer, "lang_code_to_id", ()), *self._tokenizer.all_special_tokens]
        tags = [
            next((tag for tag in known if "<" not in tag and language_code(tag) == code), "")
            for code in languages.codes
        ]
        if not all(tags):
            raise InputError(name, f"does not translate {languages}")
        self._tokenizer.src_lang, target = tags
        return {"forced_bos_token_id": getattr(self._tokenizer, "lang_code_to_id", vocabulary)[target]}
