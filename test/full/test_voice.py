"""Piper's speech, through real Whisper, to the robot."""

import asyncio
import wave
from functools import cache

import httpx
import numpy as np
import onnxruntime
import pytest
from scipy.signal import resample_poly

from kcare.voice.hearing import transcribe_file
from kcare.voice.node import VoiceNode
from kcare.voice.piper import Piper
from kcare.voice.sound import RATE
from kcare.voice.utterances import CHUNK, CHUNK_S
from kcare_core.comms import ports
from kcare_core.config.setup import Settings
from support.lockstep import simulate

MODEL = Settings().whisper_model


@cache
def speaker():
    """Not the robot's own voice."""
    onnxruntime.set_seed(0)
    return Piper(["en_GB-cori-high"])


def speech(text):
    samples, rate = speaker().synthesize(text, "en")
    return resample_poly(samples * 0.5, RATE, rate)


def recording(folder, samples):
    with wave.open(str(file := folder / "said.wav"), "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes(np.clip(samples, -32768, 32767).astype(np.int16).tobytes())
    return file


class Room:
    """Its microphone hears whoever speaks, and the robot's loudspeaker too."""

    def __init__(self):
        self._air, self.played = np.zeros(0), 0

    async def chunks(self):
        while True:
            await asyncio.sleep(CHUNK_S)
            chunk, self._air = self._air[:CHUNK], self._air[CHUNK:]
            yield np.pad(chunk, (0, CHUNK - len(chunk))).astype(np.int16)

    def play(self, samples, rate):
        self.played += 1
        self.sound(resample_poly(samples * 0.3, RATE, rate))

    def sound(self, samples):
        self._air = np.pad(self._air, (0, max(len(samples) - len(self._air), 0)))
        self._air[: len(samples)] += samples


def test_a_recording_gets_the_cup_delivered(live, tmp_path):
    file = recording(tmp_path, speech("Please bring me the cup from the table."))
    status, out = live.kcare("run", "--audio", file, "--answer", "yes")
    assert (status, out["harm"]) == (0, []), out
    assert ["delivered", "cup", "user"] in out["truth"]


@pytest.mark.parametrize("kind", ["silence", "hiss", "hum", "knocks"])
def test_silence_and_noise_have_no_words(tmp_path, kind):
    times, noise = np.arange(4 * RATE) / RATE, np.random.default_rng(0).normal(size=4 * RATE)
    samples = {
        "silence": 0 * times,
        "hiss": 4000 * noise,
        "hum": 9000 * np.sin(2 * np.pi * 120 * times),
        "knocks": 20000 * noise * np.exp(-60 * (times % 0.4)),
    }[kind]
    assert transcribe_file(recording(tmp_path, samples).read_bytes(), MODEL).text == ""


def test_an_open_microphone_needs_the_wake_word_for_all_but_a_stop():
    async def main(rig):
        room, runs = Room(), rig.record(ports.RUN_STATE)
        told = rig.record(ports.ANNOUNCEMENTS)
        listening = asyncio.create_task(VoiceNode(rig.bus, rig.setup, room).run())
        room.sound(speech("Please go to the table."))
        await asyncio.sleep(10)
        assert not any(run.run_id for run in runs)
        room.sound(speech("Hey robot, please go to the counter."))
        await rig.wait(lambda: runs[-1].run_id or told)
        if not runs[-1].run_id:
            await asyncio.sleep(6)
            room.sound(speech("Yes, please."))
        await rig.wait(lambda: runs[-1].state == "ended")
        await asyncio.sleep(15)
        assert (runs[-1].code, runs[-1].goals[0][-1], bool(room.played)) == ("", "counter", True)
        assert len({run.run_id for run in runs} - {""}) == 1
        await rig.start("go to the nightstand")
        await asyncio.sleep(5)
        room.sound(speech("Stop! Stop!"))
        await rig.wait(lambda: rig.safety.stopped, 8)
        assert not listening.done()
        listening.cancel()

    simulate(main)


def test_a_stop_into_the_dashboard_s_microphone_stops_the_robot(live, tmp_path):
    live.up(dashboard=True)
    with httpx.Client(base_url=f"{live.dashboard()}/api", timeout=150, trust_env=False) as carer:
        carer.post("session", json={"link": live.kcare("account", "carer")[1]["link"]})
        heard = carer.post("speech", content=recording(tmp_path, speech("Stop!")).read_bytes())
    assert heard.json().get("alarm"), heard.text
    live.wait(lambda: live.safety.stopped)
