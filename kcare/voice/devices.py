"""The machine's default microphone and loudspeaker."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from kcare.voice.extra import loading
from kcare.voice.sound import RATE
from kcare.voice.utterances import CHUNK
from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array
from kcare_core.tasks import in_time

SILENT_S = 5.0


class Devices:
    """The default audio input and output, through `sounddevice`."""

    def __init__(self) -> None:
        """Check that both devices take the audio format. Raises ConfigError."""
        with loading("the microphone and the loudspeaker"):
            import sounddevice

            sounddevice.check_input_settings(samplerate=RATE, channels=1, dtype="int16")
            sounddevice.check_output_settings(channels=1, dtype="int16")
        self._sound = sounddevice

    async def chunks(self) -> AsyncIterator[Array]:
        """Yield the microphone's int16 samples in chunks. Raises Failure if they stop coming."""
        loop, heard = asyncio.get_running_loop(), asyncio.Queue[Array]()

        def take(samples: Array, *_: Any) -> None:
            loop.call_soon_threadsafe(heard.put_nowait, samples[:, 0].copy())

        with self._sound.InputStream(RATE, CHUNK, channels=1, dtype="int16", callback=take):
            try:
                while True:
                    yield await in_time(heard.get(), SILENT_S)
            except asyncio.TimeoutError:
                raise Failure(Code.HW_FAULT, "the microphone sends nothing") from None

    def play(self, samples: Array, rate: int) -> None:
        """Start playing the samples, and return at once."""
        self._sound.play(samples, rate)
