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
    taught = _taught(regimen, [*labelled, *unlabelled], network, chance) if regimen.teachers else []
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
        network.train()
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
    with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
        return [logits.float().log_softmax(-1) for logits in network(*inputs)]


def _losses(network: Network, batch: Batch) -> torch.Tensor:
    """Cross-entropy for each word of the batch: of grades, spans and summary deletion."""
    inputs, targets = batch
    wanted = (targets.grades, targets.spans, targets.drops)
    pairs = zip(_predict(network, inputs), wanted, strict=True)
    return -torch.stack([(said * truth).sum() for said, truth in pairs]) / _is_word(inputs).sum()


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
    """The student's batches, with the mean of the teachers' beliefs as targets."""
    teachers = [Network(str(folder), tasks=1).eval() for folder in regimen.teachers]
    lines = [varied(line, chance) for line in lines]
    groups = grouped(lines, regimen.batch_size, student.words, chance)
    batches = []
    for group in tqdm(groups, "teaching", leave=False, disable=None):
        beliefs = [_predict(teacher, inputs_of(group, teacher.words)) for teacher in teachers]
        beliefs = [[grades, spans, drops[:, :, :1]] for grades, spans, drops in beliefs]
        grades, spans, drops = (torch.stack(b).exp().mean(0) for b in zip(*beliefs, strict=True))
        inputs = inputs_of(group, student.words)
        is_word = _is_word(inputs)
        in_line = torch.nn.functional.pad(is_word, (0, LONGEST_SPAN - 1)).unfold(1, LONGEST_SPAN, 1)
        summary = torch.nn.functional.pad(drops, (0, 0, 0, student.tasks - 1))
        targets = Targets(
            (grades * is_word[..., None]).half(),
            (spans * in_line[..., None]).half(),
            (summary * is_word[..., None, None]).half(),
        )
        batches.append((inputs, targets))
    return batches
