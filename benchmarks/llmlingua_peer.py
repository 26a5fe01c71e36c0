"""Run LLMLingua-2 for the benchmarks, in an environment of its own that has `llmlingua`.

python llmlingua_peer.py compress < TEXT     the package's own call, keeping 80%
python llmlingua_peer.py rank < LINES        for each line, each word's chance of being kept
"""

import json
import sys
from itertools import islice
from types import SimpleNamespace

import tiktoken
import torch
from llmlingua import PromptCompressor

MODEL = "microsoft/llmlingua-2-bert-base-multilingual-cased-meetingbank"
CHUNK_WORDS = 250  # it was trained on long passages, so lines are read together


def load() -> PromptCompressor:
    # The package downloads OpenAI's vocabulary only to count tokens. Count words, offline.
    tiktoken.encoding_for_model = lambda name: SimpleNamespace(encode=str.split)
    torch.set_num_threads(1)
    return PromptCompressor(MODEL, use_llmlingua2=True, device_map="cpu")


@torch.no_grad()
def keep_chances(compressor: PromptCompressor, words: list[str]) -> list[float]:
    encoded = compressor.tokenizer(
        words, is_split_into_words=True, truncation=True, max_length=512, return_tensors="pt"
    )
    chances = compressor.model(**encoded).logits[0].softmax(-1)[:, 1].tolist()
    first_pieces = dict(reversed(list(zip(encoded.word_ids(), chances, strict=True))))
    return [first_pieces.get(word, 1.0) for word in range(len(words))]


def rank(compressor: PromptCompressor, lines: list[list[str]]) -> list[list[float]]:
    words = [word for line in lines for word in line]
    chunks = (words[start : start + CHUNK_WORDS] for start in range(0, len(words), CHUNK_WORDS))
    chances = (chance for chunk in chunks for chance in keep_chances(compressor, chunk))
    return [list(islice(chances, len(line))) for line in lines]


if __name__ == "__main__":
    text = sys.stdin.read()
    if sys.argv[1:] == ["compress"]:
        print(load().compress_prompt(text, rate=0.8)["compressed_prompt"])
    elif sys.argv[1:] == ["rank"]:
        print(json.dumps(rank(load(), [line.split() for line in text.splitlines()])))
    else:
        sys.exit(__doc__)
