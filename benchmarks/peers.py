"""A redraft model's weights in CTranslate2 and in transformers, for speed.py. Both decode greedily."""

import copy
import re
from functools import cache

from redraft.models.seq2seq.prompts import build_prompt

_RENAMES = [
    (r"^embedding", "shared"),
    (r"^(\w+)_positions\.table", r"\1.block.0.layer.0.SelfAttention.relative_attention_bias"),
    (r"^(encoder|decoder)_norm", r"\1.final_layer_norm"),
    (r"_layers\.", ".block."),
    (r"\.attention_norm", ".layer.0.layer_norm"),
    (r"\.attention\.(\w)\w+", r".layer.0.SelfAttention.\1"),
    (r"\.cross_attention_norm", ".layer.1.layer_norm"),
    (r"\.cross_attention\.(\w)\w+", r".layer.1.EncDecAttention.\1"),
    (r"^(encoder.*)feed_forward", r"\1layer.1.feed_forward"),
    (r"^(decoder.*\d\.)feed_forward", r"\1layer.2.feed_forward"),
    (r"feed_forward_norm", "layer_norm"),
    (r"feed_forward\.up", "DenseReluDense.wi"),
    (r"feed_forward\.down", "DenseReluDense.wo"),
]


@cache
def as_t5(model):
    from transformers import T5Config, T5ForConditionalGeneration

    from redraft.learning.training.architecture import Architecture

    network = Architecture.read(model.folder)
    shape, weights = network.config, {}
    if (shape.layout, shape.gated, shape.draft_encoder, shape.factor_width, shape.most_insertions) != (
        "t5",
        0,
        0,
        0,
        0,
    ):
        raise SystemExit("The peers can run only a model with the default recipe's architecture.")
    for name, tensor in network.state_dict().items():
        for pattern, replacement in _RENAMES:
            name = re.sub(pattern, replacement, name)
        weights[name] = tensor
    for tied in ("encoder.embed_tokens", "decoder.embed_tokens", "lm_head"):
        weights[f"{tied}.weight"] = weights["shared.weight"]
    config = T5Config(
        vocab_size=shape.vocabulary,
        d_model=shape.width,
        d_kv=shape.head_width,
        d_ff=shape.inner_width,
        num_layers=shape.encoder_layers,
        num_decoder_layers=shape.decoder_layers,
        num_heads=shape.heads,
        decoder_start_token_id=model.tokenizer.start,
    )
    t5 = T5ForConditionalGeneration(config).eval()
    t5.load_state_dict(weights)
    return t5


class _Peer:
    """It reads the prompts that redraft does, and gives up on an output at the same length."""

    def __init__(self, model, batch):
        self.model, self.batch = model, batch

    def __call__(self, segments):
        tokenizer, preparation = self.model.tokenizer, self.model.config.preparation
        prompts = [build_prompt(tokenizer, preparation, one.source, (), one.draft).pieces for one in segments]
        longest = 2 * max(len(self.model.pieces(one.draft)) for one in segments) + 10
        return [tokenizer.decode(pieces) for pieces in self.generate(prompts, longest)]


class CTranslate2(_Peer):
    def __init__(self, model, converted, batch, workers, threads):
        import ctranslate2

        super().__init__(model, batch)
        if not (converted / "model.bin").exists():
            self._convert(converted)
        self._translator = ctranslate2.Translator(
            str(converted), compute_type="int8", inter_threads=workers, intra_threads=threads
        )

    def generate(self, prompts, longest):
        """CTranslate2 sorts the prompts by length itself."""
        tokens = [list(map(str, prompt)) for prompt in prompts]
        results = self._translator.translate_batch(
            tokens, max_batch_size=self.batch, beam_size=1, max_decoding_length=longest
        )
        return [list(map(int, result.hypotheses[0])) for result in results]

    def _convert(self, converted):
        from ctranslate2.converters.transformers import T5Loader

        # Converting overwrites the weights.
        loader, tokenizer, t5 = T5Loader(), self.model.tokenizer, copy.deepcopy(as_t5(self.model))
        spec = loader.get_model_spec(t5)
        loader.set_vocabulary(spec, list(map(str, range(t5.config.vocab_size))))
        spec.config.bos_token = spec.config.decoder_start_token = str(tokenizer.start)
        spec.config.eos_token, spec.config.unk_token = str(tokenizer.end), str(tokenizer.unknown)
        spec.validate()
        spec.optimize(quantization="int8")
        converted.mkdir(parents=True, exist_ok=True)
        spec.save(str(converted))


class Transformers(_Peer):
    def __init__(self, model, batch, threads):
        super().__init__(model, batch)
        self._t5, self._threads = as_t5(model), threads

    def generate(self, prompts, longest):
        import torch

        torch.set_num_threads(self._threads)
        order, outputs = sorted(range(len(prompts)), key=lambda at: len(prompts[at])), {}
        for first in range(0, len(order), self.batch):
            batch = order[first : first + self.batch]
            pieces = torch.nn.utils.rnn.pad_sequence([torch.tensor(prompts[at]) for at in batch], True, -1)
            limit = min(longest, 2 * pieces.shape[1])
            written = self._t5.generate(pieces.clamp(min=0), attention_mask=pieces >= 0, max_new_tokens=limit)
            outputs.update(zip(batch, written.tolist(), strict=True))
        return [outputs[at] for at in range(len(prompts))]
