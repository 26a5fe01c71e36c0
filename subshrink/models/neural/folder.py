"""A trained model's folder: its manifest, its ONNX network and its tokenizer."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from subshrink.errors import ModelError

MANIFEST_FILE, ENCODER_FILE, TOKENIZER_FILE = "model.json", "encoder.onnx", "tokenizer.json"
VERSION = 1
SHIPPED_MODELS = Path(__file__).parents[1] / "data"


@contextmanager
def opening(folder: Path, kind: str) -> Iterator[dict[str, Any]]:
    """The folder's manifest. Whatever goes wrong while it is in use becomes one `ModelError`."""
    try:
        manifest = json.loads((folder / MANIFEST_FILE).read_text(encoding="utf-8"))
        wanted = {"model": kind, "version": VERSION}
        if {key: manifest.get(key) for key in wanted} != wanted:
            raise ValueError(f"{MANIFEST_FILE} does not say {json.dumps(wanted)}")
        yield manifest
    except MemoryError:
        raise
    except Exception as error:  # neither library's errors share a narrower base
        reason = str(error).partition("\n")[0]
        raise ModelError(
            f"{folder}: not a {kind} model that this version can load ({reason}). "
            f"Name a folder written by 'subshrink train {kind}', or reinstall subshrink."
        ) from error


def write_manifest(folder: Path, kind: str, **entries: Any) -> None:
    """Write the folder's `model.json`."""
    manifest = {"model": kind, "version": VERSION, **entries}
    (folder / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def load_encoder(folder: Path) -> tuple[Any, Any]:
    """The folder's tokenizer, and a session of ONNX Runtime on one thread."""
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()  # in case the caller imported it before subshrink
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    return Tokenizer.from_file(str(folder / TOKENIZER_FILE)), onnxruntime.InferenceSession(
        str(folder / ENCODER_FILE),
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # its CPU kernel is the slower way
    )
