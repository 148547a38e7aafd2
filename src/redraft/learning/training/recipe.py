"""The settings of a training run."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.formats.fields import describe
from redraft.formats.files import TextFile
from redraft.models.config import DraftInput, ModelConfig, Preparation, Strict, TermEncoding, TrainedKind

SHIPPED = {path.stem: path for path in sorted((Path(__file__).parent / "recipes").glob("*.toml"))}

Share = Annotated[float, Field(ge=0, le=1)]


class Recipe(Strict):
    """docs/recipes.md explains the keys. Those with a value here are worked out for a run unless it states them."""

    base: str
    source_lang: str = "en"
    target_lang: str = "de"
    prefix: str | None = None
    # Of t5-small's 48 cross-attention heads, this one agrees best with a dictionary before any training.
    alignment_layer: NonNegativeInt = 1
    alignment_head: NonNegativeInt = 7
    # By the same measure, the layers and heads that best show which word is translated next.
    next_word_heads: list[tuple[NonNegativeInt, NonNegativeInt]] = Field([(2, 5), (3, 6), (4, 1), (4, 6)], min_length=1)

    kind: TrainedKind
    terms: TermEncoding
    draft_input: DraftInput
    factor_width: PositiveInt
    copy_draft: bool
    left_to_right: bool
    source_input: bool
    attention: Literal["soft", "hard", "both"]
    ensemble: PositiveInt

    longest_phrase: PositiveInt
    ngram_order: PositiveInt
    tuning_rounds: NonNegativeInt

    vocabulary: Annotated[int, Field(ge=400)]
    moses: bool
    width: Annotated[int, Field(gt=0, multiple_of=2)]
    inner_width: PositiveInt
    heads: PositiveInt
    layers: PositiveInt

    clean: bool
    dev_size: NonNegativeInt
    max_pieces: PositiveInt
    term_share: Share
    random_term_share: Share
    translation_share: Share

    epochs: PositiveFloat
    pretrain_epochs: PositiveFloat
    upsample: PositiveInt
    batch_pieces: PositiveInt
    batches_per_step: PositiveInt
    shuffle_window: PositiveInt
    learning_rate: PositiveFloat
    schedule: Literal["linear", "inverse-sqrt"]
    warmup_steps: NonNegativeInt
    dropout: Annotated[float, Field(ge=0, lt=1)]
    label_smoothing: Share
    weight_decay: NonNegativeFloat
    frozen_layers: NonNegativeInt
    alignment_weight: NonNegativeFloat
    checkpoint_steps: PositiveInt
    seed: int

    keep_bonus: float | Annotated[list[float], Field(min_length=1)]
    most_changed: PositiveFloat
    beam: PositiveInt
    protect_terms: bool

    @classmethod
    def read(cls, *names_or_paths: str) -> "Recipe":
        """Shipped recipes or TOML files, each laid over those before it. The recipe `default` lies at the bottom."""
        settings = _settings(SHIPPED["default"])
        recipe = cls.model_validate(settings)
        for path in map(_find, names_or_paths):
            settings |= _settings(path)
            try:
                recipe = cls.model_validate(settings)
            except ValidationError as error:
                raise InputError(path, describe(error)) from error
        return recipe

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        is_transformer, has_encoder = self.kind in ("transformer", "levenshtein"), self.draft_input == "encoder"
        faults = {
            "'width' must be a multiple of 'heads'": is_transformer and self.width % self.heads,
            f"the kind '{self.kind}' needs the draft_input 'none' or 'encoder'": (
                self.kind in ("levenshtein", "gru") and self.draft_input == "inline"
            ),
            "the draft_input 'alone' needs the kind 'transformer' and the terms 'plain'": (
                self.draft_input == "alone" and (self.kind, self.terms) != ("transformer", "plain")
            ),
            "'copy_draft' needs the kind 'levenshtein' and the draft_input 'encoder'": (
                self.copy_draft and not self.starts_from_terms
            ),
            "'left_to_right' needs the kind 'levenshtein'": self.left_to_right and self.kind != "levenshtein",
            f"the kind '{self.kind}' needs the terms 'plain'": not is_transformer and self.terms != "plain",
            "this model cannot do without its 'source_input'": (
                not self.source_input and (is_transformer or self.translates)
            ),
            "hard 'attention' needs the kind 'gru' and the draft_input 'encoder'": (
                self.attention != "soft" and not (self.kind == "gru" and has_encoder)
            ),
            f"the kind '{self.kind}' cannot form an 'ensemble'": (
                self.ensemble > 1 and self.kind in ("levenshtein", "phrase-based")
            ),
        }
        if fault := next(filter(faults.get, faults), None):
            raise ValueError(fault)
        return self

    @property
    def languages(self) -> Languages:
        return Languages(self.source_lang, self.target_lang)

    @property
    def translates(self) -> bool:
        """Whether the model never sees a draft."""
        return self.kind in ("transformer", "gru") and self.draft_input == "none"

    @property
    def needs_drafts(self) -> bool:
        return not self.translates and (self.kind, self.draft_input) != ("transformer", "inline")

    @property
    def starts_from_terms(self) -> bool:
        return self.kind == "levenshtein" and self.draft_input == "encoder"

    @property
    def uses_terms(self) -> bool:
        return self.config_with(preparation=Preparation(kind=self.terms, draft=self.draft_input)).is_shown_terms

    @property
    def bonuses(self) -> list[float]:
        """The values of `keep_bonus` to choose from, the most cautious first."""
        return sorted(self.keep_bonus, reverse=True) if isinstance(self.keep_bonus, list) else [self.keep_bonus]

    def config_with(self, **learnt: object) -> ModelConfig:
        """Until it is tuned, a model has the most cautious of the bonuses."""
        given = self.model_dump(include=set(ModelConfig.model_fields))
        return ModelConfig.model_validate(given | {"keep_bonus": self.bonuses[0]} | learnt)

    def stated(self, key: str) -> str | None:
        return str(getattr(self, key)) if key in self.model_fields_set else None


def _find(name_or_path: str) -> Path:
    path = SHIPPED.get(name_or_path, Path(name_or_path))
    if not path.exists():
        raise InputError(path, f"is neither a file nor a shipped recipe ({', '.join(SHIPPED)})")
    return path


def _settings(path: Path) -> dict[str, object]:
    try:
        settings = tomllib.loads(TextFile.read(path).text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(path, f"not valid TOML: {error}") from error
    if "extends" not in settings:
        return settings
    if (parent := str(settings.pop("extends"))) not in SHIPPED:
        raise InputError(path, f"extends '{parent}', which is not a shipped recipe ({', '.join(SHIPPED)})")
    return _settings(SHIPPED[parent]) | settings
