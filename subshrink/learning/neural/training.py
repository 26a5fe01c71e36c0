"""Tune an encoder on labelled lines and on what its teachers say of unlabelled ones."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from subshrink.learning.neural.batches import (
    DEVICE,
    Targets,
    grouped,
    inputs_of,
    targets_of,
    varied,
)
from subshrink.learning.neural.examples import Example
from subshrink.learning.neural.network import Network
from subshrink.models.neural.encoder_input import LONGEST_SPAN

Batch = tuple[list[torch.Tensor], Targets]
_HEAD_RATE = 1e-3
_LABEL_SHARE = 0.35  # of a labelled line's target; the rest is the teachers' belief

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Regimen:
    """The settings for training the scorer's network."""

    base: str
    epochs: int
    batch_size: int
    learning_rate: float
    seed: int
    teachers: tuple[Path, ...] = ()
    layers: int | None = None


def train(
    regimen: Regimen,
    labelled: Sequence[Example],
    unlabelled: Sequence[Example],
    held_out: Sequence[Example],
    checkpoint: Path,
) -> Network:
    """Tune the base encoder on the labelled lines, and on what any teachers say."""
    torch.manual_seed(regimen.seed)
    chance = random.Random(regimen.seed)
    network = Network(regimen.base, tasks=1 + max(example.task for example in labelled))
    if regimen.layers:
        network.thin(regimen.layers)
    taught = []
    if regimen.teachers:  # messages are few, and go by their labels alone
        lines = [line for line in (*labelled, *unlabelled) if not line.is_message]
        taught = _taught(regimen, lines, network, chance)
        labelled = [line for line in labelled if line.is_message]
    checks = _batches(grouped(held_out, 64, network.words, chance), network)
    steps = len(taught) + -(-len(labelled) // regimen.batch_size)
    optimizer = torch.optim.AdamW(
        [
            {"params": network.encoder.parameters(), "lr": regimen.learning_rate},
            {"params": network.heads.parameters(), "lr": _HEAD_RATE},
        ],
        fused=True,
    )
    total = steps * regimen.epochs
    schedule = get_linear_schedule_with_warmup(optimizer, total // 16, total)
    for epoch in range(1, regimen.epochs + 1):
        lines = [varied(example, chance) for example in labelled]
        groups = grouped(lines, regimen.batch_size, network.words, chance)
        batches = taught + _batches(groups, network)
        chance.shuffle(batches)
        network.train(not taught)  # a teacher's beliefs need no dropout
        for batch in tqdm(batches, f"pass {epoch} of {regimen.epochs}", leave=False, disable=None):
            _losses(network, batch).sum().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        network.eval().save(checkpoint)
        log.info("pass %d of %d%s", epoch, regimen.epochs, _held_out_losses(network, checks))
    return network


def _batches(groups: Sequence[Sequence[Example]], network: Network) -> list[Batch]:
    return [(inputs_of(g, network.words), targets_of(g, network.tasks)) for g in groups]


def _predict(network: Network, inputs: Sequence[torch.Tensor]) -> list[torch.Tensor]:
    """The log-chances of grades, spans and drops; then the words' states."""
    with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
        states = network.edges(*inputs)
        return [*(logits.float().log_softmax(-1) for logits in network.heads(states)), states]


def _losses(network: Network, batch: Batch) -> torch.Tensor:
    """For each word: cross-entropy of grades, spans and drops; distance from a teacher's states."""
    inputs, targets = batch
    *beliefs, states = _predict(network, inputs)
    pairs = zip(beliefs, (targets.grades, targets.spans, targets.drops), strict=True)
    losses = [-(said * truth).sum() for said, truth in pairs]
    if targets.states is not None:
        misses = (states - targets.states).square().mean(-1) / targets.states.float().var()
        losses.append(misses[_is_word(inputs)].sum())
    return torch.stack(losses) / _is_word(inputs).sum()


def _is_word(inputs: Sequence[torch.Tensor]) -> torch.Tensor:
    return inputs[2] > 0


@torch.no_grad()
def _held_out_losses(network: Network, batches: Sequence[Batch]) -> str:
    if not batches:
        return ""
    grades, spans, drops = torch.stack([_losses(network, batch) for batch in batches]).mean(0)
    return f": held-out loss {grades:.4f} grades, {spans:.4f} spans, {drops:.4f} summary"


@torch.no_grad()
def _taught(
    regimen: Regimen, lines: Sequence[Example], student: Network, chance: random.Random
) -> list[Batch]:
    """The student's batches, whose targets mix any labels with the teachers' mean beliefs."""
    is_own_teacher = regimen.teachers == (Path(regimen.base),)
    teachers = [Network(str(folder), tasks=1).eval() for folder in regimen.teachers]
    lines = [varied(line, chance) for line in lines]
    groups = grouped(lines, regimen.batch_size, student.words, chance)
    batches = []
    for group in tqdm(groups, "teaching", leave=False, disable=None):
        beliefs = [_predict(teacher, inputs_of(group, teacher.words)) for teacher in teachers]
        states = beliefs[0][-1].half() if is_own_teacher else None
        beliefs = [[grades, spans, drops[:, :, :1]] for grades, spans, drops, _ in beliefs]
        grades, spans, drops = (torch.stack(b).exp().mean(0) for b in zip(*beliefs, strict=True))
        inputs = inputs_of(group, student.words)
        is_word = _is_word(inputs)
        in_line = torch.nn.functional.pad(is_word, (0, LONGEST_SPAN - 1)).unfold(1, LONGEST_SPAN, 1)
        summary = torch.nn.functional.pad(drops, (0, 0, 0, student.tasks - 1))
        labels = targets_of(group, student.tasks)
        targets = Targets(
            _mixed(labels.grades, grades * is_word[..., None]),
            _mixed(labels.spans, spans * in_line[..., None]),
            _mixed(labels.drops, summary * is_word[..., None, None]),
            states,
        )
        batches.append((inputs, targets))
    return batches


def _mixed(labels: torch.Tensor, beliefs: torch.Tensor) -> torch.Tensor:
    share = _LABEL_SHARE * labels.sum(-1, keepdim=True)
    return (share * labels + (1 - share) * beliefs).half()
