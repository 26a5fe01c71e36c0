"""Write a trained network as the int8 ONNX folder that the main job loads."""

from pathlib import Path

import torch
from torch import Tensor

from subshrink.learning.neural.network import Network
from subshrink.learning.quantizing import export_int8
from subshrink.models.neural.folder import ENCODER_FILE, TOKENIZER_FILE, write_manifest
from subshrink.models.neural.spans import CALIBRATION


class OneLine(torch.nn.Module):
    """Takes one line at a time: int8 scales depend on the input, so batch-mates would count."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, pieces: Tensor, capitals: Tensor, first: Tensor, last: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        line = (pieces[None], capitals[None], first[None], last[None])
        grades, spans, drops = self.network(*line, None)
        return grades[0].softmax(-1), spans[0].softmax(-1), drops[0, :, 0, 0] - drops[0, :, 0, 1]


def export(network: Network, folder: Path, base: str) -> None:
    """Write the network, its tokenizer and its manifest into the folder."""
    network = network.cpu().eval()
    network.encoder.set_attn_implementation("eager")
    sample = network.words.encode(["Well,", "that", "is", "quite", "enough."])
    lengths = {"pieces": "pieces", "capitals": "pieces", "first": "words", "last": "words"}
    outputs = ["grades", "spans", "drop"]
    export_int8(
        OneLine(network).eval(),
        dict(zip(lengths, map(torch.tensor, sample), strict=True)),
        outputs,
        lengths | dict.fromkeys(outputs, "words"),
        folder / ENCODER_FILE,
    )
    network.words.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    write_manifest(folder, "neural", base=base, calibration=CALIBRATION)
