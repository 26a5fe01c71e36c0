"""The network of `languages.english.break_model`, in PyTorch, with the heads that train it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from subshrink.languages.english.break_model import UNKNOWN

_EMBEDDING, _HIDDEN = 48, 80
_DROPOUT = 0.15


class BreakNetwork(nn.Module):
    """Gives each gap two costs in nats, and a guess at each of the parser's labels."""

    def __init__(self, known_words: int, label_counts: Sequence[int]) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(UNKNOWN + 1 + known_words, _EMBEDDING, mode="sum")
        nn.init.normal_(self.table.weight, std=0.1)
        self.near = nn.Linear(3 * _EMBEDDING, _HIDDEN)
        self.far = nn.Linear(3 * _HIDDEN, _HIDDEN)
        self.gap = nn.Linear(4 * _HIDDEN, _HIDDEN)
        self.costs = nn.Linear(_HIDDEN, 2)
        self.labels = nn.Linear(_HIDDEN, sum(label_counts))
        self.label_counts = list(label_counts)
        # For line and cue breaks: the price of the squared lean, and of a longer first part.
        self.balance = nn.Parameter(torch.tensor([[4.0, 0.0], [2.0, 0.0]]))
        # For line and cue breaks: the costs from which a gap is graded bad, and less than good.
        self.steps = nn.Parameter(torch.tensor([[1.0, -1.0], [1.0, -1.0]]))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """The gaps' vectors, for runs of words that are all of one length."""
        vectors = self.table(features.flatten(0, 1)).unflatten(0, features.shape[:2])
        if self.training:  # one mask for a run is far quicker to draw than one for each word
            vectors = vectors * functional.dropout(torch.ones_like(vectors[:, :1]), _DROPOUT)
        near = _layer(self.near, vectors, 3)
        return _layer(self.gap, near + _layer(self.far, near, 3), 4)

    def break_costs(
        self, gaps: torch.Tensor, kinds: torch.Tensor, leans: torch.Tensor
    ) -> torch.Tensor:
        """Each gap's cost with its balance; infinite where the lean is not a number."""
        own = self.costs(gaps).gather(2, kinds[:, None, None].expand(-1, gaps.shape[1], 1))[..., 0]
        lean, prices = leans.nan_to_num(), self.balance[kinds]
        total = own + prices[:, :1] * lean * lean + prices[:, 1:] * (lean > 0)
        return total.masked_fill(leans.isnan(), torch.inf)

    def grade_odds(self, gaps: torch.Tensor) -> torch.Tensor:
        """For each gap and kind of break: the log-odds that it is bad, and less than good."""
        return self.costs(gaps)[..., None] - self.steps

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights as `BreakModel` names them."""
        arrays = {"table": self.table.weight.detach().numpy()}
        for name in ("near", "far", "gap", "costs"):
            layer = getattr(self, name)
            arrays[name] = layer.weight.detach().numpy().T
            arrays[f"{name}_bias"] = layer.bias.detach().numpy()
        return arrays


def _layer(linear: nn.Linear, vectors: torch.Tensor, span: int) -> torch.Tensor:
    padded = functional.pad(vectors, (0, 0, span // 2, (span - 1) // 2))
    count = vectors.shape[1]
    return linear(torch.cat([padded[:, n : n + count] for n in range(span)], dim=2)).relu()
