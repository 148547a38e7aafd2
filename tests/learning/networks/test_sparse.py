import pytest
import torch

from redraft.learning.networks.sparse import sparse_feed_forward


@pytest.mark.parametrize("shift", [0, -1.5, -100], ids=["half active", "few active", "none active"])
def test_values_and_gradients_are_those_of_the_dense_block(shift):
    torch.manual_seed(0)
    states, up, down = torch.rand(3, 7, 8), torch.randn(20, 8) + shift / 4, torch.randn(8, 20)
    inputs = [tensor.requires_grad_() for tensor in (states, up, down)]
    gradient = torch.randn_like(states)

    dense, sparse = (states @ up.T).relu() @ down.T, sparse_feed_forward(*inputs)

    torch.testing.assert_close(sparse, dense)
    torch.testing.assert_close(*(torch.autograd.grad(result, inputs, gradient) for result in (sparse, dense)))
