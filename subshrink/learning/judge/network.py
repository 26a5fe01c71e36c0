"""The judge's network: a DeBERTa encoder, cut down for short pairs on a processor.

The layers are written out here because the library's project a table of 512 relative positions
in every layer of every call, which costs more than a subtitle's own words do.
"""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from subshrink.errors import ModelError
from subshrink.models.neural.folder import TOKENIZER_FILE
from subshrink.models.neural.judge_input import PairEncoder, Part

_HEAD_WIDTH = 64
_FARTHEST = 64  # pieces further apart than this are all equally far
_VOCABULARY = 40_000  # the commonest pieces; rarer words are spelled from them
_FROZEN_LAYERS = 4
_WEIGHTS_FILE = "judge.safetensors"
_NORM_EPSILON = 1e-7


class Layer(nn.Module):
    """One transformer layer, whose attention also weighs the distance between pieces."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.heads = hidden // _HEAD_WIDTH
        self.attend = nn.Linear(hidden, 3 * hidden)
        self.mix = nn.Linear(hidden, hidden)
        self.mix_norm = nn.LayerNorm(hidden, _NORM_EPSILON)
        self.widen = nn.Linear(hidden, 4 * hidden)
        self.narrow = nn.Linear(4 * hidden, hidden)
        self.narrow_norm = nn.LayerNorm(hidden, _NORM_EPSILON)
        shape = (self.heads, _HEAD_WIDTH, 2 * _FARTHEST)
        self.distance_keys = nn.Parameter(torch.zeros(shape), requires_grad=False)
        self.distance_queries = nn.Parameter(torch.zeros(shape), requires_grad=False)

    def forward(self, states: Tensor, distances: Tensor, padding: Tensor | None) -> Tensor:
        lines, length = states.shape[:2]
        split = self.attend(states).reshape(lines, length, 3, self.heads, _HEAD_WIDTH)
        queries, keys, values = split.permute(2, 0, 3, 1, 4).unbind()
        scores = queries @ keys.transpose(2, 3)
        scores = scores + (queries @ self.distance_keys).gather(3, distances[0])
        scores = scores + (keys @ self.distance_queries).gather(3, distances[1]).transpose(2, 3)
        scores = scores * (3 * _HEAD_WIDTH) ** -0.5
        attended = (scores if padding is None else scores + padding).softmax(-1) @ values
        states = self.mix_norm(states + self.mix(attended.transpose(1, 2).flatten(2)))
        return self.narrow_norm(states + self.narrow(nn.functional.gelu(self.widen(states))))


class Network(nn.Module):
    """Gives the log-odds that a wording is wrong, and that it is less than good."""

    def __init__(self, tokenizer: Tokenizer, hidden: int, layers: int) -> None:
        super().__init__()
        self.pairs = PairEncoder(tokenizer)
        self.embeddings = nn.Embedding(tokenizer.get_vocab_size(), hidden)
        self.parts = nn.Embedding(len(Part), hidden)
        self.layers = nn.ModuleList(Layer(hidden) for _ in range(layers))
        self.head = nn.Sequential(nn.Linear(3 * hidden, hidden), nn.GELU(), nn.Linear(hidden, 2))
        nn.init.normal_(self.parts.weight, std=0.05)
        self.frozen = min(_FROZEN_LAYERS, layers - 1)
        for module in (self.embeddings, *self.layers[: self.frozen]):
            module.requires_grad_(False)

    def forward(self, pieces: Tensor, parts: Tensor, is_piece: Tensor | None = None) -> Tensor:
        places = torch.arange(pieces.shape[1], device=pieces.device)
        apart = (places[:, None] - places).clamp(-_FARTHEST, _FARTHEST - 1) + _FARTHEST
        states = self.embeddings(pieces)
        shape = (pieces.shape[0], states.shape[2] // _HEAD_WIDTH, -1, -1)
        distances = (apart.expand(shape), apart.transpose(0, 1).expand(shape))
        padding = None if is_piece is None else (is_piece[:, None, None] - 1) * 1e4
        for depth, layer in enumerate(self.layers):
            if depth == self.frozen:
                states = states + self.parts(parts)
            states = layer(states, distances, padding)
        is_edited = (parts == Part.CUT) | (parts == Part.NEW)
        is_result = (parts >= Part.RESULT) & (parts <= Part.SEAM)
        pooled = [states[:, 0], _mean(states, is_edited), _peak(states, is_result)]
        return self.head(torch.cat(pooled, dim=1))

    def save(self, folder: Path) -> None:
        save_file(self.state_dict(), folder / _WEIGHTS_FILE)
        self.pairs.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)


def _mean(states: Tensor, chosen: Tensor) -> Tensor:
    weights = chosen[..., None].float()
    return (states * weights).sum(1) / weights.sum(1).clamp(min=1)


def _peak(states: Tensor, chosen: Tensor) -> Tensor:
    return (states * chosen[..., None].float()).amax(1)


def load_network(base: str) -> Network:
    """`base` is an earlier run's checkpoint, or a DeBERTa-v3 model on Hugging Face or on disk."""
    if not Path(base, _WEIGHTS_FILE).is_file():
        return _from_deberta(base)
    weights = load_file(Path(base, _WEIGHTS_FILE))
    layers = sum(name.endswith("attend.bias") for name in weights)
    tokenizer = Tokenizer.from_file(str(Path(base, TOKENIZER_FILE)))
    network = Network(tokenizer, weights["parts.weight"].shape[1], layers)
    network.load_state_dict(weights)
    return network


@torch.no_grad()
def _from_deberta(base: str) -> Network:
    """All but its last layer, which serves the task that it was last tuned for."""
    from transformers import AutoModel, AutoTokenizer

    try:
        tokenizer, kept = _pruned(AutoTokenizer.from_pretrained(base).backend_tokenizer)
        deberta = AutoModel.from_pretrained(base).float().eval()
        table = deberta.encoder.get_rel_embedding()
    except (OSError, ValueError, AttributeError) as error:
        reason = str(error).partition("\n")[0]
        raise ModelError(f"{base}: give a DeBERTa-v3 encoder or a checkpoint ({reason})") from error
    network = Network(tokenizer, deberta.config.hidden_size, deberta.config.num_hidden_layers - 1)
    embeddings = deberta.embeddings
    network.embeddings.weight.copy_(embeddings.LayerNorm(embeddings.word_embeddings.weight[kept]))
    table = table[len(table) // 2 - _FARTHEST : len(table) // 2 + _FARTHEST]
    for ours, theirs in zip(network.layers, deberta.encoder.layer, strict=False):
        _copy_layer(ours, theirs, table)
    return network


def _copy_layer(ours: Layer, theirs: nn.Module, table: Tensor) -> None:
    query, key, value = (
        theirs.get_submodule(f"attention.self.{name}_proj") for name in ("query", "key", "value")
    )
    for name in ("weight", "bias"):
        joined = torch.cat([part.get_parameter(name) for part in (query, key, value)])
        ours.attend.get_parameter(name).copy_(joined)
    for own, source in (
        (ours.mix, "attention.output.dense"),
        (ours.mix_norm, "attention.output.LayerNorm"),
        (ours.widen, "intermediate.dense"),
        (ours.narrow, "output.dense"),
        (ours.narrow_norm, "output.LayerNorm"),
    ):
        own.load_state_dict(theirs.get_submodule(source).state_dict())
    for distances, project in ((ours.distance_keys, key), (ours.distance_queries, query)):
        distances.copy_(project(table).T.reshape(distances.shape))


def _pruned(tokenizer: Tokenizer) -> tuple[Tokenizer, list[int]]:
    """A tokenizer of the commonest pieces, and their numbers in the whole one."""
    spec = json.loads(tokenizer.to_str())
    pieces = spec["model"]["vocab"]
    kept = [
        number
        for number, (piece, _) in enumerate(pieces)
        if number < _VOCABULARY or (len(piece) == 1 and piece < "\u0250")
    ]
    spec["model"]["vocab"] = [pieces[number] for number in kept]
    spec["added_tokens"] = [token for token in spec["added_tokens"] if token["id"] < _VOCABULARY]
    return Tokenizer.from_str(json.dumps(spec)), kept
