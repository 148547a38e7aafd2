import json
from dataclasses import asdict, replace

import numpy as np
import pytest
import torch
from transformers import MarianConfig, MarianMTModel, T5Config, T5ForConditionalGeneration

from redraft import RedraftError
from redraft.core.options import Device
from redraft.learning.networks.marian import load_marian
from redraft.learning.networks.quantisation import dequantised, network_files, quantised
from redraft.learning.networks.t5 import load_t5
from redraft.learning.networks.transformer import PADDING, Transformer
from redraft.models.config import ModelConfig
from redraft.models.seq2seq.engine import Engine
from redraft.models.seq2seq.onnx_model import PrefixTree
from redraft.models.seq2seq.prompts import Prompt
from redraft.research.levt.network import LevenshteinTransformer

T5 = {"vocab_size": 50, "d_model": 16, "d_kv": 4, "d_ff": 32, "num_layers": 2, "num_heads": 3}
MARIAN = {"vocab_size": 50, "d_model": 16, "pad_token_id": 49, "decoder_start_token_id": 49, "init_std": 0.3}
for side in ("encoder", "decoder"):
    MARIAN |= {f"{side}_layers": 2, f"{side}_ffn_dim": 32, f"{side}_attention_heads": 4}


def load(folder):
    settings = json.loads((folder / "config.json").read_text())
    return (load_marian if settings["model_type"] == "marian" else load_t5)(folder, settings)


@pytest.fixture(scope="module", params=["t5", "gated t5", "marian"])
def pair(request, tmp_path_factory):
    torch.manual_seed(0)
    if request.param == "marian":
        theirs = MarianMTModel(MarianConfig(**MARIAN, activation_function="swish", scale_embedding=True))
        for name, tensor in theirs.state_dict().items():
            if name.endswith("bias"):
                tensor.normal_()
    else:
        gated = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False} if "gated" in request.param else {}
        theirs = T5ForConditionalGeneration(T5Config(**T5, **gated))
    theirs.save_pretrained(folder := tmp_path_factory.mktemp("pretrained"))
    return theirs.eval(), load(folder)


def adapted(base, config):
    network = (LevenshteinTransformer if config.most_insertions else Transformer)(config)
    network.adopt(base)
    return network


def logits(network, outputs, *inputs):
    scores = network(outputs, network.encode(*inputs)).states @ network.output_layer.weight.T
    return scores if network.output_bias is None else scores + network.output_bias


def test_logits_match_transformers_with_padding_and_far_positions(pair):
    theirs, ours = pair
    inputs, outputs = torch.randint(49, (2, 150)), torch.randint(49, (2, 140))
    inputs[1, 90:] = PADDING
    expected = theirs(input_ids=inputs.clamp(min=0), attention_mask=inputs != PADDING, decoder_input_ids=outputs).logits
    torch.testing.assert_close(logits(ours, outputs, inputs), expected, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize(("int8", "tolerance"), [(False, 0.001), (True, 0.05)])
@pytest.mark.parametrize("changes", [{}, {"draft_encoder": True, "factor_width": 4}], ids=["plain", "multi-source"])
def test_onnx_runtime_gives_the_logits_of_pytorch(pair, changes, int8, tolerance, tmp_path):
    network = adapted(pair[1], replace(pair[1].config, **changes))
    for name, content in network_files(network).items():
        (tmp_path / name).write_bytes(content)
    config = ModelConfig.model_construct(network=asdict(network.config))
    engine, network = (
        Engine(tmp_path, config, Device.CPU, int8),
        dequantised(Transformer(network.config), quantised(network)),
    )
    pieces, draft, output = (tuple(range(start, 49)) for start in (30, 40, 35))
    prompt = Prompt(pieces, (), tuple(piece % 3 for piece in pieces), draft)
    tree = PrefixTree(engine, engine.encode(prompt), output[0])
    prefixes = [output[1:stop] for stop in range(1, len(output) + 1)]
    # In three calls: the second has only what is known, and the third both kinds.
    *_, rows = (list(engine.logits(tree.read(asked, asked))) for asked in (prefixes[:5], prefixes[2:4], prefixes))
    expected = logits(network, *map(torch.tensor, (output, pieces, prompt.factors, draft))).detach().numpy()
    assert np.abs(rows - expected).mean() < tolerance * expected.std()


def test_dequantised_weights_are_close_and_quantise_to_the_same(pair):
    _, network = pair
    stored = quantised(network)
    restored = dequantised(Transformer(network.config), stored)
    for name, weight in network.state_dict().items():
        assert (restored.state_dict()[name] - weight).abs().max() <= weight.abs().max() / 125
    torch.testing.assert_close(quantised(restored), stored)


def test_new_factors_disturb_a_base_only_where_there_are_terms(pair):
    _, base = pair
    network = adapted(base, replace(base.config, factor_width=16))
    inputs, outputs = torch.randint(49, (2, 9))
    assert network.encoder_factors.weight.shape == (4, 16)
    torch.testing.assert_close(logits(network, outputs, inputs, inputs * 0), logits(base, outputs, inputs))
    assert not torch.allclose(logits(network, outputs, inputs, inputs % 3), logits(base, outputs, inputs))


def test_two_encoders_have_weights_of_their_own_and_their_outputs_are_concatenated(pair):
    _, base = pair
    network = adapted(base, replace(base.config, draft_encoder=True))
    source, draft = torch.randint(49, (5,)), torch.randint(49, (7,))
    expected = torch.cat([base.encode(pieces).layers[0][0] for pieces in (source, draft)], -2)
    torch.testing.assert_close(network.encode(source, draft=draft).layers[0][0], expected)
    assert not {*network.encoder_layers.parameters()} & {*network.encoder_draft_layers.parameters()}


def test_only_a_levenshtein_decoder_sees_later_pieces(pair):
    _, base = pair
    for network, sees in ((base, False), (adapted(base, replace(base.config, most_insertions=3)), True)):
        one, other = (logits(network, torch.tensor([1, 2, last]), torch.tensor([5, 6]))[0] for last in (3, 4))
        assert torch.allclose(one, other) != sees


def test_a_pytorch_file_is_read_but_no_code_in_it(pair, tmp_path):
    theirs, ours = pair
    theirs.config.save_pretrained(tmp_path)
    torch.save(theirs.state_dict(), tmp_path / "pytorch_model.bin")
    torch.testing.assert_close(load(tmp_path).state_dict(), ours.state_dict())
    torch.save({"weight": json.JSONDecoder}, tmp_path / "pytorch_model.bin")
    with pytest.raises(RedraftError, match="weights cannot be read"):
        load(tmp_path)


@pytest.mark.parametrize("family", ["t5", "marian"])
def test_an_output_layer_of_its_own_is_used_and_two_embeddings_are_refused(family, tmp_path):
    torch.manual_seed(0)
    if family == "marian":
        theirs = MarianMTModel(MarianConfig(**MARIAN, tie_word_embeddings=False)).eval()
    else:
        theirs = T5ForConditionalGeneration(T5Config(**T5)).eval()
    theirs.lm_head.weight = torch.nn.Parameter(torch.randn(50, 16))
    encoding, decoding = theirs.get_encoder().embed_tokens, theirs.get_decoder().embed_tokens
    theirs.config.save_pretrained(tmp_path)

    decoding.weight = encoding.weight
    torch.save(theirs.state_dict(), tmp_path / "pytorch_model.bin")
    inputs, outputs = torch.randint(49, (2, 1, 9))
    expected = theirs(input_ids=inputs, decoder_input_ids=outputs).logits
    torch.testing.assert_close(logits(load(tmp_path), outputs, inputs), expected, atol=1e-3, rtol=1e-3)

    name = next(name for name in theirs.state_dict() if "decoder.embed_tokens" in name)
    torch.save(theirs.state_dict() | {name: torch.randn(50, 16)}, tmp_path / "pytorch_model.bin")
    with pytest.raises(RedraftError, match="do not share one embedding"):
        load(tmp_path)
