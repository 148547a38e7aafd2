import pytest
import torch
from transformers import T5Config, T5ForConditionalGeneration

from redraft import RedraftError
from redraft.networks.quantisation import dequantised, quantised
from redraft.networks.t5 import load_t5


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("t5")
    theirs = T5ForConditionalGeneration(T5Config(vocab_size=50, d_model=16, d_kv=4, d_ff=32, num_layers=2, num_heads=3))
    theirs.save_pretrained(folder)
    return theirs.eval(), load_t5(folder)


def test_logits_match_transformers_with_padding_and_far_positions(pair):
    theirs, ours = pair
    inputs, outputs = torch.randint(1, 50, (2, 150)), torch.randint(1, 50, (2, 140))
    inputs[1, 90:] = 0
    expected = theirs(input_ids=inputs, attention_mask=inputs != 0, decoder_input_ids=outputs).logits
    torch.testing.assert_close(
        ours(inputs, outputs, inputs == 0).states @ ours.embedding.weight.T, expected, atol=1e-4, rtol=1e-4
    )


def test_dequantised_weights_are_close_and_quantise_to_the_same(pair):
    _, network = pair
    stored = quantised(network).state_dict()
    restored = dequantised(network.config, stored)
    for name, weight in network.state_dict().items():
        assert (restored.state_dict()[name] - weight).abs().max() <= weight.abs().max() / 125
    torch.testing.assert_close(quantised(restored).state_dict(), stored)


def test_another_family_is_refused(write):
    with pytest.raises(RedraftError, match="original T5 family"):
        load_t5(write("config.json", '{"model_type": "bert"}').parent)
