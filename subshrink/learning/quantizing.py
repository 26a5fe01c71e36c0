"""Export a PyTorch module to ONNX, with int8 weights in all but its heads."""

import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic


def export_int8(
    module: torch.nn.Module,
    sample: Mapping[str, torch.Tensor],
    outputs: Sequence[str],
    lengths: Mapping[str, str],
    target: Path,
) -> None:
    """Trace `module` on `sample`. `lengths` names the axis of each tensor whose length varies."""
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        full = Path(scratch, "float.onnx")
        torch.onnx.export(
            module,
            tuple(sample.values()),
            full,
            input_names=list(sample),
            output_names=list(outputs),
            dynamic_axes={name: {0: axis} for name, axis in lengths.items()},
            opset_version=17,
            dynamo=False,
        )
        _quantize(full, target)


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
            nodes_to_exclude=_float_nodes(source),
        )
    finally:
        logging.disable(logging.NOTSET)


def _float_nodes(model: Path) -> list[str]:
    """The heads, and the judge's small tables of distances."""
    graph = onnx.load(model).graph
    tables = {weights.name for weights in graph.initializer if len(weights.dims) > 2}
    return [n.name for n in graph.node if "/head" in n.name or not tables.isdisjoint(n.input)]
