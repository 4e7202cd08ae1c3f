"""Embeddings of sentences, which are near each other where their meanings are, in any language."""

import json
from functools import partial
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from sentencepiece import SentencePieceProcessor

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array
from kcare_core.pretrained import files
from kcare_core.pretrained.graph import OnnxGraph

START, END, UNKNOWN = 0, 2, 3
"""The ids of the model's special tokens. Every other id is the tokenizer's plus one."""
MAX_TOKENS = 96


class SentenceModel:
    """A multilingual MiniLM sentence encoder. Loading it may raise ConfigError."""

    def __init__(self, folder: Path) -> None:
        self._weights = partial(files.read_weights, folder)
        try:
            self._tokenizer = SentencePieceProcessor(str(folder / files.TOKENIZERS[-1]))
            self._load(json.loads((folder / files.CONFIG).read_bytes()))
        except (SafetensorError, OSError, ValueError, KeyError, RuntimeError) as error:
            problem = f"{folder}: not a whole sentence model: {error}"
            raise ConfigError(problem.partition("\n")[0]) from error

    def _load(self, config: dict[str, int]) -> None:
        self._places = self._weights("embeddings.position_embeddings.weight")
        self._places += self._weights("embeddings.token_type_embeddings.weight")[0]
        graph = OnnxGraph(self._weights, config["num_attention_heads"], config["layer_norm_eps"])

        def added(x: str, more: str, name: str) -> str:
            total = graph.node("Add", x, graph.linear(more, f"{name}.output.dense"))
            return graph.norm(total, f"{name}.output.LayerNorm")

        x = graph.norm("input", "embeddings.LayerNorm")
        for layer in (f"encoder.layer.{index}" for index in range(config["num_hidden_layers"])):
            parts = (f"{layer}.attention.self.{part}" for part in ("query", "key", "value"))
            x = added(x, graph.attend(*map(partial(graph.linear, x), parts)), f"{layer}.attention")
            x = added(x, graph.node("Gelu", graph.linear(x, f"{layer}.intermediate.dense")), layer)
        self._encode = graph.compiled(x)

    def embed(self, text: str) -> Array:
        """Return a text's embedding, as a unit vector."""
        pieces = self._tokenizer.encode(text)[:MAX_TOKENS]
        ids = [START, *(piece + 1 if piece else UNKNOWN for piece in pieces), END]
        tokens = self._weights("embeddings.word_embeddings.weight", ids) + self._places[: len(ids)]
        embedding = self._encode(tokens).mean(axis=0)
        return np.asarray(embedding / np.linalg.norm(embedding))
