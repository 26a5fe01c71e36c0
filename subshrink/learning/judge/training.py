"""Tune the judge's network on graded wordings."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from subshrink.learning.judge.examples import ACCEPTABLE, GOOD, Graded, unpunctuated
from subshrink.learning.judge.network import Network, load_network

_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_NEW_WEIGHTS_RATE, _PARTS_RATE = 5, 20  # times the encoder's
_WARM_STEPS, _COOLING_SHARE = 60, 0.35
_LOSS_WEIGHTS = (1.0, 0.4)  # of wrong or not, and of good or not
_UNPUNCTUATED_SHARE = 0.05
_REPORT_EVERY = 100  # steps

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Regimen:
    """The settings for training the judge's network."""

    base: str
    epochs: int
    batch_size: int
    learning_rate: float
    seed: int


def train(regimen: Regimen, graded: Sequence[Graded], checkpoint: Path) -> Network:
    """Train from `regimen.base`, saving to `checkpoint` as it goes."""
    torch.manual_seed(regimen.seed)
    chance = random.Random(regimen.seed)
    network = load_network(regimen.base).to(_DEVICE)
    batches = [b for _ in range(regimen.epochs) for b in _batches(graded, network, regimen, chance)]
    tuned = [weights for weights in network.layers.parameters() if weights.requires_grad]
    groups = [
        {"params": tuned},
        {"params": network.head.parameters(), "lr": _NEW_WEIGHTS_RATE * regimen.learning_rate},
        {"params": network.parts.parameters(), "lr": _PARTS_RATE * regimen.learning_rate},
    ]
    optimizer = torch.optim.AdamW(groups, regimen.learning_rate, betas=(0.9, 0.98), fused=True)
    cooling = max(1, _COOLING_SHARE * len(batches))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_STEPS, 1, (len(batches) - step) / cooling)
    )
    weights, recent = torch.tensor(_LOSS_WEIGHTS, device=_DEVICE), []
    for step, batch in enumerate(tqdm(batches, "training", leave=False, disable=None), 1):
        *inputs, truth = (tensor.to(_DEVICE) for tensor in batch)
        losses = binary_cross_entropy_with_logits(network(*inputs), truth, reduction="none").mean(0)
        (losses @ weights).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        recent.append(losses[0].item())
        if step % _REPORT_EVERY == 0 or step == len(batches):
            log.info("step %d of %d: loss %.3f", step, len(batches), sum(recent) / len(recent))
            network.save(checkpoint)
            recent = []
    return network.cpu().eval()


def _batches(
    graded: Sequence[Graded], network: Network, regimen: Regimen, chance: random.Random
) -> list[tuple[Tensor, ...]]:
    """Batches of like length, which waste little padding, in a random order."""
    rows = []
    for wording in graded:
        comparison = wording.comparison
        is_bare = not comparison.written and chance.random() < _UNPUNCTUATED_SHARE
        pieces, parts = network.pairs.encode(unpunctuated(comparison) if is_bare else comparison)
        truth = [wording.share_below(ACCEPTABLE), wording.share_below(GOOD)]
        rows.append((pieces, parts, [1] * len(pieces), truth))
    rows.sort(key=lambda row: len(row[0]) + 2 * chance.random())
    batches = [
        tuple(
            pad_sequence([torch.tensor(row) for row in column], batch_first=True)
            for column in zip(*rows[start : start + regimen.batch_size], strict=True)
        )
        for start in range(0, len(rows), regimen.batch_size)
    ]
    chance.shuffle(batches)
    return batches
