"""Write a trained network as the int8 ONNX folder that the main job loads."""

import json
import logging
import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor

from subshrink.learning.neural.network import Network
from subshrink.models.neural.folder import ENCODER_FILE, FORMAT, MANIFEST_FILE, TOKENIZER_FILE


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
    network = network.cpu().eval()
    network.encoder.set_attn_implementation("eager")
    sample = network.words.encode(["Well,", "that", "is", "quite", "enough."])
    lengths = {"pieces": "pieces", "capitals": "pieces", "first": "words", "last": "words"}
    outputs = ["grades", "spans", "drop"]
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        full = Path(scratch, "float.onnx")
        torch.onnx.export(
            OneLine(network).eval(),
            tuple(torch.tensor(column) for column in sample),
            full,
            input_names=list(lengths),
            output_names=outputs,
            dynamic_axes={n: {0: lengths.get(n, "words")} for n in (*lengths, *outputs)},
            opset_version=17,
            dynamo=False,
        )
        _quantize(full, folder / ENCODER_FILE)
    network.words.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    (folder / MANIFEST_FILE).write_text(json.dumps(FORMAT | {"base": base}, indent=2) + "\n")


def _quantize(source: Path, target: Path) -> None:
    logging.disable(logging.WARNING)  # its advice goes to the root logger
    try:
        quantize_dynamic(
            source,
            target,
            op_types_to_quantize=["MatMul", "Gather"],
            # Seven bits cannot overflow on processors without VNNI, so all give the same sums.
            reduce_range=True,
            per_channel=True,
            weight_type=QuantType.QInt8,
            nodes_to_exclude=_head_nodes(source),
        )
    finally:
        logging.disable(logging.NOTSET)


def _head_nodes(model: Path) -> list[str]:
    import onnx

    names = (node.name for node in onnx.load(model).graph.node)
    return [name for name in names if "/heads/" in name]
