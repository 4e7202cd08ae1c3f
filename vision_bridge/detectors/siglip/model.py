"""Embeddings of pictures and of texts, which are near each other where one shows the other."""

import contextlib
import hashlib
import json
import math
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array
from vision_bridge.detectors.siglip import files

CACHE_VERSION = 1
LAYERS = 12
"""Of a tower whose configuration does not say."""
TEXTS_KEPT = 512


class Siglip:
    """Every embedding has the length 1. It runs on the calling thread alone."""

    def __init__(self, name: str) -> None:
        """Load a model of the hub's cache, or a folder. Raises ConfigError."""
        from safetensors import SafetensorError

        self.name, self._folder = name, files.locate(name)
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
            self._towers[tower] = _session(build(self._weights, layers))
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

    def _weights(self, name: str, rows: Sequence[int] = ()) -> Array:
        """The file is opened for each read, so that its pages do not stay in memory."""
        from safetensors import safe_open

        with safe_open(self._folder / files.WEIGHTS, "np") as file:
            if not rows:
                return np.asarray(file.get_tensor(name), np.float32)
            table = file.get_slice(name)
            return np.vstack([table[row : row + 1] for row in rows]).astype(np.float32)

    def image(self, color: Array) -> Array:
        """The embedding of a square RGB picture."""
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
        """The embeddings (n, width) of a long list, which are kept beside the hub's cache."""
        from huggingface_hub import constants

        weights = (self._folder / files.WEIGHTS).resolve()
        key = repr((CACHE_VERSION, str(weights), weights.stat().st_mtime, *texts))
        folder = Path(constants.HF_ASSETS_CACHE) / "kcare"
        kept = folder / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.npy"
        with contextlib.suppress(OSError, ValueError, EOFError):
            return np.load(kept)
        embeddings = np.array([self._text(text) for text in texts])
        with contextlib.suppress(OSError):  # A cache that cannot be written only costs time.
            folder.mkdir(parents=True, exist_ok=True)
            np.save(draft := kept.with_suffix(f".{os.getpid()}.npy"), embeddings)
            draft.replace(kept)
        return embeddings

    def _embed(self, tower: str, inputs: Array) -> Array:
        embedding = self._towers[tower].run(None, {"input": inputs[None]})[0].ravel()
        return embedding / np.linalg.norm(embedding)


def _session(graph: Any) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The robot needs the other cores.
    return onnxruntime.InferenceSession(
        graph.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
