"""Embeddings of pictures and of texts, which are near each other where one shows the other."""

import json
import math
from collections.abc import Sequence
from functools import lru_cache, partial

import cv2
import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array
from kcare_core.pretrained import files

CACHE_VERSION = 2
LAYERS = 12
"""The number of layers in a tower whose configuration does not give one."""
TEXTS_KEPT = 512


class Siglip:
    """Embeds pictures and texts as unit vectors. It runs on the calling thread alone."""

    def __init__(self, name: str) -> None:
        """Load a model of the hub's cache, or a folder. Raises ConfigError."""
        from safetensors import SafetensorError

        self.name, self._folder = name, files.locate(name)
        self._weights = partial(files.read_weights, self._folder)
        try:
            self._load()
        except (SafetensorError, OSError, ValueError, RuntimeError) as error:
            problem = f"{self._folder}: not a whole SigLIP model: {error}"
            raise ConfigError(problem.partition("\n")[0]) from error
        self.text = lru_cache(TEXTS_KEPT)(self._text)

    def _load(self) -> None:
        from sentencepiece import SentencePieceProcessor

        from vision_bridge.detectors.siglip import graph

        config = json.loads((self._folder / files.CONFIG).read_bytes())
        if not isinstance(config, dict) or config.get("model_type") != "siglip":
            raise ValueError(f"the model_type in {files.CONFIG} is not siglip")
        self._towers = {}
        for tower, build in (("vision", graph.image_tower), ("text", graph.text_tower)):
            layers = config.get(f"{tower}_config", {}).get("num_hidden_layers", LAYERS)
            self._towers[tower] = build(self._weights, layers)
        self.scale = math.exp(self._weights("logit_scale")[0])
        self._patch = self._weights("vision_model.embeddings.patch_embedding.weight").shape[-1]
        patches = len(self._weights("vision_model.embeddings.position_embedding.weight"))
        self._across = math.isqrt(patches)
        self._tokens = len(self._weights("text_model.embeddings.position_embedding.weight"))
        file = next(f for name in files.TOKENIZERS if (f := self._folder / name).is_file())
        self._tokenizer = SentencePieceProcessor(str(file))
        # The first SigLIP was trained to pad with its end token, and the second with its own.
        first = file.name != files.TOKENIZERS[0]
        self._padding = self._tokenizer.eos_id() if first else self._tokenizer.pad_id()

    def image(self, color: Array) -> Array:
        """Return the embedding of a square RGB picture."""
        patch, across = self._patch, self._across
        shrinks = color.shape[0] > patch * across
        method = cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC
        pixels = cv2.resize(color, (patch * across,) * 2, interpolation=method)
        patches = pixels.reshape(across, patch, across, patch, 3).transpose(0, 2, 4, 1, 3)
        return self._embed("vision", patches.reshape(across**2, -1).astype(np.float32) / 127.5 - 1)

    def _text(self, text: str) -> Array:
        ids = [*self._tokenizer.encode(text.lower())[: self._tokens - 1], self._tokenizer.eos_id()]
        ids += [self._padding] * (self._tokens - len(ids))
        return self._embed(
            "text", self._weights("text_model.embeddings.token_embedding.weight", ids)
        )

    def texts(self, texts: Sequence[str]) -> Array:
        """Return the embeddings (n, width) of many texts, cached beside the hub's cache."""
        key = CACHE_VERSION, *texts
        return files.cached(self._folder, key, lambda: np.array([*map(self._text, texts)]))

    def _embed(self, tower: str, inputs: Array) -> Array:
        embedding = self._towers[tower](inputs).ravel()
        return embedding / np.linalg.norm(embedding)
