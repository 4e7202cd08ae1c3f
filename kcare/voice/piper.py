"""Text to speech, with Piper."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from kcare.voice.extra import loading
from kcare_core.codes import ConfigError
from kcare_core.geometry import Array

VOICES = "rhasspy/piper-voices"
MAX_SPOKEN = 400


class Piper:
    """A speech synthesiser with one Piper voice for each language."""

    def __init__(self, voices: Iterable[str]) -> None:
        """Load each voice, given by its name or its .onnx file. Raises ConfigError."""
        loaded = [_load(name.strip()) for name in voices if name.strip()]
        self._voices = {voice.config.espeak_voice[:2]: voice for voice in loaded}

    def synthesize(self, text: str, language: str) -> tuple[Array, int] | None:
        """Return int16 samples and their rate, or None for no words or a language with no voice."""
        voice = self._voices.get(language)
        if not (voice and (chunks := [*voice.synthesize(text[:MAX_SPOKEN].replace("`", ""))])):
            return None
        return np.concatenate([chunk.audio_int16_array for chunk in chunks]), chunks[0].sample_rate


def _load(name: str) -> Any:
    parts = re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", name)
    if not (parts or name.endswith(".onnx")):
        raise ConfigError(f"piper_voices: '{name}' is no .onnx file, nor like en_US-john-medium")
    with loading(f"the voice {name}"):
        from huggingface_hub import hf_hub_download
        from piper import PiperVoice

        if not parts:
            return PiperVoice.load(Path(name).expanduser())
        model = f"{parts[2]}/{parts[1]}/{parts[3]}/{parts[4]}/{name}.onnx"
        config = hf_hub_download(VOICES, f"{model}.json")
        return PiperVoice.load(hf_hub_download(VOICES, model), config)
