"""Policies and episodes for tests."""

import contextlib

import numpy as np
import yaml
from anyio.from_thread import start_blocking_portal

from kcare.policies.serving import serving
from kcare_skills.policies.bundled.servo import approach
from kcare_skills.policies.library import entry
from kcare_skills.policies.memory.episodes import Episode, EpisodeStep, pose_of

LEARNED, SERVO = entry("learned").card, entry("servo").card
GRASP = pose_of(np.array([0.6, 0.1, 0.76, 2.2, 2.2, 0.0]))


def picture(color, at=(0.0, 0.0), half=8):
    """Return a small image of a coloured square, `at` (rows, columns) from the centre."""
    image = np.full((90, 120, 3), (170, 140, 110), np.uint8)
    row, column = np.clip(np.add((45, 60), at), half, (90 - half, 120 - half)).astype(int)
    image[row - half : row + half, column - half : column + half] = color
    return image


def sight(error, color):
    """Return the observation of a block that is at `error` from the tool."""
    depth = error[2] + 0.1
    image = picture(color, 60 * error[:2] / depth, round(1.6 / depth))
    state = np.array([error[2] + 0.02, 0.1], np.float32)
    return {"observation/wrist_image": image, "observation/state": state}


def episode(seed, name="red block", color=(212, 28, 28), side=0.0, source="demonstration"):
    """Return an approach down to a grasp, which starts about `side` metres to one side."""
    start = np.random.default_rng(seed).uniform((-0.03, -0.03, 0.13), (0.03, 0.03, 0.19))
    error, moments, prompt = (
        np.array([*np.add(start, (0, side, 0)), 0, 0, 0]),
        [],
        f"pick up the {name}",
    )
    while not (moments and moments[-1].action[-1]):
        action = (approach(error, 3.0, 0.15) / [*[10] * 6, 1]).astype(np.float32)
        observation = sight(error, color) | {"prompt": prompt}
        moments.append(
            EpisodeStep(len(moments) / 10, observation, GRASP @ pose_of(-error), 0.1, action)
        )
        error = error - action[:6]
    return Episode(prompt, moments, picture(color), source)


def card_file(folder, like=SERVO, **changes):
    """Write a changed copy of a policy card and return its path. `actions__size=6` sets a key."""
    data = like.model_dump(mode="json", exclude_defaults=True)
    for path, value in ({"name": "far", "server": "ws://127.0.0.1:9"} | changes).items():
        *parents, last = path.split("__")
        target = data
        for parent in parents:
            target = target[parent]
        target[last] = value
    (file := folder / f"{data['name']}.yaml").write_text(
        yaml.safe_dump(data, allow_unicode=True), "utf-8"
    )
    return str(file)


@contextlib.contextmanager
def served(make, key=""):
    """Serve a policy on loopback from another thread, and yield its URL."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(serving(make, "127.0.0.1", 0, key)) as port,
    ):
        yield f"ws://127.0.0.1:{port}"
