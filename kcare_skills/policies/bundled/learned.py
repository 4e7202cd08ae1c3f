"""A policy cloned from demonstrations: attention to a learned colour, and a small network."""

import io
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array
from kcare_core.text.names import fold
from kcare_skills.policies.card import Card
from kcare_skills.policies.memory.episodes import Episode
from kcare_skills.policies.port import Policy

FORMAT_VERSION = 1
IMAGE, STATE = "observation/wrist_image", "observation/state"
LAYERS, EPOCHS = (96, 96), 120
ATTENTION_RAD, DARKEST = 0.16, 0.1
COLOR_BINS, SMALLEST_SHARE = 16, 0.015
EXTENTS = (0.03, 0.25, 0.75, 0.97)


class LearnedPolicy(Policy):
    """A behaviour-cloned policy that maps the wrist image and the tool's height to actions."""

    card_file = Path(__file__).with_suffix(".yaml")

    @cached_property
    def _net(self) -> dict[str, Array]:
        return dict(np.load(io.BytesIO(self.weights), allow_pickle=False))

    def lacks(self, prompt: str) -> str:
        if not self.weights:
            return "it has not been trained; run `kcare policy train`"
        if self._net["version"] > FORMAT_VERSION:
            return "a newer kcare trained it"
        return "" if fold(prompt) in self._net["prompts"] else f"it was never shown '{prompt[:80]}'"

    def infer(self, observation: Mapping[str, Any]) -> Mapping[str, Any]:
        if lack := self.lacks(prompt := observation["prompt"]):
            raise Failure(Code.POLICY_FAILED, lack)
        net = self._net
        task = net["tasks"][[*net["prompts"]].index(fold(prompt))]
        values = (_features(observation, task) - net["input_mean"]) / net["input_scale"]
        for layer in range(len(LAYERS) + 1):
            values = (np.maximum(values, 0) if layer else values) @ net[f"w{layer}"] + net[
                f"b{layer}"
            ]
        actions = (values * net["output_scale"] + net["output_mean"]).reshape(-1, 7)
        actions[:, :-1] *= self.parameters["pace"]
        return {"actions": actions.astype(np.float32)}


def fit(card: Card, episodes: Iterable[Episode], seed: int) -> bytes:
    """Train the network, and return its weights. The same episodes and seed give the same ones."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPRegressor
    from threadpoolctl import threadpool_limits

    assert card.actions
    shown: dict[str, list[Episode]] = defaultdict(list)
    for episode in episodes:
        shown[fold(episode.instruction)].append(episode)
    tasks = {prompt: _task(alike) for prompt, alike in shown.items()}
    rows, labels = [], []
    for prompt, alike in shown.items():
        for episode in alike:
            actions = np.array([moment.action for moment in episode.moments])
            actions = np.vstack([actions, *[np.eye(7)[-1]] * card.actions.chunk])
            for step, moment in enumerate(episode.moments):
                rows.append(_features(moment.observation, tasks[prompt]))
                labels.append(actions[step : step + card.actions.chunk].ravel())
    inputs, outputs = np.array(rows), np.array(labels)
    net = {
        "version": FORMAT_VERSION,
        "prompts": [*tasks],
        "tasks": [*tasks.values()],
        "input_mean": inputs.mean(axis=0),
        "input_scale": inputs.std(axis=0) + 1e-3,
        "output_mean": outputs.mean(axis=0),
        "output_scale": outputs.std(axis=0),
    }
    model = MLPRegressor(
        hidden_layer_sizes=LAYERS,
        alpha=0.02,
        max_iter=EPOCHS,
        tol=0,
        n_iter_no_change=EPOCHS,
        random_state=seed,
    )
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(
            (inputs - net["input_mean"]) / net["input_scale"],
            (outputs - net["output_mean"]) / (net["output_scale"] + 1e-9),
        )
    for layer, (weights, biases) in enumerate(zip(model.coefs_, model.intercepts_, strict=True)):
        net |= {f"w{layer}": weights, f"b{layer}": biases}
    np.savez(file := io.BytesIO(), **net)
    return file.getvalue()


def _directions(image: Array) -> Array:
    """Return each pixel's colour without its brightness. A dark pixel has none."""
    pixels = cv2.blur(image, (3, 3)).astype(np.float32) / 255
    brightness = np.linalg.norm(pixels, axis=2, keepdims=True)
    return pixels / np.maximum(brightness, DARKEST)


def _task(episodes: list[Episode]) -> Array:
    """Return what a prompt means: the colour that grows on the approach, and the grasp's height."""
    first, last = (
        np.vstack([_directions(e.moments[end].observation[IMAGE]).reshape(-1, 3) for e in episodes])
        for end in (0, -1)
    )
    bins = [(each[:, :2] * COLOR_BINS).astype(int) @ (COLOR_BINS + 1, 1) for each in (first, last)]
    before, after = (np.bincount(b, minlength=(COLOR_BINS + 1) ** 2) / len(b) for b in bins)
    color = last[bins[1] == np.argmax(after / (before + SMALLEST_SHARE))].mean(axis=0)
    height = np.median([episode.moments[-1].observation[STATE][0] for episode in episodes])
    return np.array([*color / np.linalg.norm(color), height])


def _features(observation: Mapping[str, Any], task: Array) -> Array:
    """Return the network's inputs: the attention's position, extent and edge directions."""
    apart = np.linalg.norm(_directions(observation[IMAGE]) - task[:3].astype(np.float32), axis=2)
    attention = np.exp(-((apart / ATTENTION_RAD) ** 4))
    mass, where = attention.sum() + 1e-3, []
    for axis in (0, 1):
        profile = attention.sum(axis=axis) / mass
        places = np.linspace(-1, 1, len(profile))
        where += [profile @ places, *np.interp(EXTENTS, profile.cumsum(), places)]
    down, across = np.gradient(cv2.GaussianBlur(attention, (0, 0), 1.2))
    strength, heading = down**2 + across**2, np.arctan2(down, across)
    edges = np.array([(strength * np.exp(1j * n * heading)).sum() for n in (2, 4)])
    edges /= strength.sum() + 1e-3
    above = observation[STATE][0] - task[3]
    size = np.sqrt(mass / attention.size)
    shape = [*edges.real, *edges.imag, size, size * above, above, np.tanh(above / 0.02), task[3]]
    return np.array([*where, *np.multiply(where, above), *shape])
