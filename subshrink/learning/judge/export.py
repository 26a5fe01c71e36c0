"""Write the judge's network as the int8 ONNX file that the main job loads."""

from pathlib import Path

import torch
from torch import Tensor

from subshrink.learning.judge.network import Network
from subshrink.learning.quantizing import export_int8
from subshrink.models.neural.folder import ENCODER_FILE, TOKENIZER_FILE
from subshrink.models.scorer import Comparison


class OnePair(torch.nn.Module):
    """Takes one pair at a time, so that no risk depends on what else is judged."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: Tensor, parts: Tensor) -> Tensor:
        return self.network(pieces[None], parts[None])[0]


def export(network: Network, folder: Path) -> None:
    """Write the network and its tokenizer into `folder`."""
    sample = network.pairs.encode(Comparison("Well, that is quite enough.", "That is enough."))
    export_int8(
        OnePair(network).eval(),
        dict(zip(("pieces", "parts"), map(torch.tensor, sample), strict=True)),
        ["odds"],
        {"pieces": "pieces", "parts": "pieces"},
        folder / ENCODER_FILE,
    )
    network.pairs.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
