"""Decoding an audio file into samples."""

import subprocess
import tempfile

import numpy as np

from kcare.voice.extra import loading
from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array

RATE, LONGEST_S = 16_000, 30
FORMATS = "wav,flac,mp3,ogg,webm,matroska,mov,aac"
"""The formats that ffmpeg may read. None of them is a playlist, which could name other files."""
DECODING_S = 60


def decode(recording: bytes) -> Array:
    """Return a recording as mono int16 samples at RATE. Raises ConfigError or Failure."""
    with loading("ffmpeg"):
        import imageio_ffmpeg

    with tempfile.NamedTemporaryFile() as file:  # An MP4 cannot be read from a pipe.
        file.write(recording)
        file.flush()
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-nostdin", "-protocol_whitelist", "file"]
        command += ["-format_whitelist", FORMATS, "-i", file.name, "-t", str(LONGEST_S + 1)]
        command += ["-ac", "1", "-ar", str(RATE), "-f", "s16le", "-"]
        try:
            done = subprocess.run(command, capture_output=True, check=True, timeout=DECODING_S)
        except subprocess.SubprocessError:
            problem = "the recording is not WAV, FLAC, MP3, Ogg, WebM or MP4 sound"
            raise Failure(Code.BAD_INPUT, problem) from None
    if len(samples := np.frombuffer(done.stdout, np.int16)) > RATE * LONGEST_S:
        raise Failure(Code.BAD_INPUT, f"a recording is at most {LONGEST_S} s long")
    return samples
