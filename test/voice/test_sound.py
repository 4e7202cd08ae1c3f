"""Recordings, as phones and recorders make them."""

import subprocess

import imageio_ffmpeg
import pytest

from kcare.voice.sound import RATE, decode
from kcare_core.codes import Failure


def tone(file, seconds=1):
    source = f"sine=duration={seconds}:sample_rate=48000"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-f", "lavfi", "-i", source, "-ac", "2", file]
    subprocess.run(command, capture_output=True, check=True)
    return file.read_bytes()


@pytest.mark.parametrize("kind", ["wav", "flac", "mp3", "ogg", "webm", "m4a"])
def test_each_format_gives_the_same_second(tmp_path, kind):
    assert len(decode(tone(tmp_path / f"a.{kind}"))) == pytest.approx(RATE, rel=0.05)


def test_a_long_recording_and_a_playlist_are_refused(tmp_path):
    with pytest.raises(Failure, match="at most 30 s"):
        decode(tone(file := tmp_path / "a.wav", 40))
    with pytest.raises(Failure, match="is not WAV"):
        decode(f"ffconcat version 1.0\nfile {file}\n".encode())
