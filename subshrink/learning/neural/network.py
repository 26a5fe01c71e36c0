"""An encoder with heads for word grades, whole spans, and summary-style deletion."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from subshrink.errors import ModelError
from subshrink.learning.neural.batches import DEVICE, GRADES
from subshrink.models.neural.encoder_input import LONGEST_SPAN, WordEncoder

_SPAN_UNITS = 128
_HEADS_FILE = "heads.safetensors"


class Heads(nn.Module):
    """The layers that turn encoded words into logits of word grades, span grades and drops."""

    def __init__(self, hidden: int, tasks: int) -> None:
        super().__init__()
        self.word = nn.Sequential(nn.Linear(2 * hidden, hidden), nn.GELU(), nn.Dropout(0.1))
        self.grade = nn.Linear(hidden, GRADES)
        self.drop = nn.Linear(hidden, 2 * tasks)
        self.roles = nn.Linear(hidden, 3 * _SPAN_UNITS)
        self.length = nn.Parameter(torch.zeros(LONGEST_SPAN, _SPAN_UNITS))
        self.span = nn.Linear(_SPAN_UNITS, GRADES)

    def forward(self, edges: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        words = self.word(edges)
        opening, closing, inside = self.roles(words).float().split(_SPAN_UNITS, dim=-1)
        count = words.shape[1]
        lengths = torch.arange(LONGEST_SPAN, device=words.device)
        ends = torch.arange(count, device=words.device)[:, None] + lengths
        # A sum over the span, not a mean: one word that must stay spoils a span of any length.
        sums = inside.cumsum(dim=1)
        beyond = nn.functional.pad(closing + sums, (0, 0, 0, LONGEST_SPAN))
        units = (opening + inside - sums)[:, :, None] + beyond[:, ends] + self.length
        drops = self.drop(words)
        drops = drops.reshape(drops.shape[0], drops.shape[1], -1, 2)
        return self.grade(words), self.span(units.relu()), drops


class Network(nn.Module):
    """`base` is a BERT or RoBERTa model on Hugging Face, a folder of one, or a saved teacher."""

    def __init__(self, base: str, tasks: int) -> None:
        super().__init__()
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(base)
            self.encoder = AutoModel.from_pretrained(
                base, add_pooling_layer=False, attention_probs_dropout_prob=0.0
            ).float()
        except (OSError, ValueError, TypeError) as error:
            reason = str(error).partition("\n")[0]
            raise ModelError(f"{base}: give a BERT or RoBERTa encoder ({reason})") from error
        # Half of the weights, and a few thousand lines would move only the common words'.
        self.encoder.get_input_embeddings().requires_grad_(False)
        self.words = WordEncoder(self.tokenizer.backend_tokenizer)
        saved = Path(base, _HEADS_FILE)
        weights = load_file(saved) if saved.is_file() else None
        self.tasks = len(weights["drop.bias"]) // 2 if weights else tasks
        self.heads = Heads(self.encoder.config.hidden_size, self.tasks)
        if weights:
            self.heads.load_state_dict(weights)
        self.to(DEVICE)

    def thin(self, layers: int) -> None:
        """Keep only the encoder's first layers. They lose less than alternate layers would."""
        self.encoder.encoder.layer = self.encoder.encoder.layer[:layers]
        self.encoder.config.num_hidden_layers = len(self.encoder.encoder.layer)

    def forward(self, *line: Tensor | None) -> tuple[Tensor, Tensor, Tensor]:
        return self.heads(self.edges(*line))

    def edges(
        self, pieces: Tensor, capitals: Tensor, first: Tensor, last: Tensor, mask: Tensor | None
    ) -> Tensor:
        """The encoder's states at the first and the last piece of each word."""
        types = capitals if self.encoder.config.type_vocab_size > 1 else None
        states = self.encoder(input_ids=pieces, token_type_ids=types, attention_mask=mask)[0]
        ends = [
            states.gather(1, at[..., None].expand(-1, -1, states.shape[2])) for at in (first, last)
        ]
        return torch.cat(ends, dim=-1)

    def save(self, folder: Path) -> None:
        self.encoder.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        save_file(self.heads.state_dict(), folder / _HEADS_FILE)
