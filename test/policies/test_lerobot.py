"""Memory to and from LeRobot's datasets."""

import json

import imageio.v2 as imageio
import numpy as np
import pyarrow as pa
import pytest
from pyarrow import parquet

from kcare_skills.policies.memory.episodes import vector
from kcare_skills.policies.memory.store import PolicyStore
from support.policies import LEARNED, card_file, episode

IMAGE = "observation/wrist_image"
STATE = {
    "source": ["tool_position", "axis_angle(tool_quaternion)"],
    "dtype": "float32",
    "units": ["mm", "rad"],
    "frame": "base",
    "dataset": "state",
}


def test_memory_comes_back_from_its_export(kcare, tmp_path):
    one, other = (PolicyStore(tmp_path / name) for name in ("one", "other"))
    one.remember("learned", [episode(0), episode(1, "빨간 컵")])
    for command, name in (("export", "one"), ("import", "other")):
        _, out = kcare(
            "policy", command, "learned", tmp_path / "set", "--policy-store", tmp_path / name
        )
        assert out["episodes"] == 2, out
    for old, new in zip(one.episodes("learned"), other.episodes("learned"), strict=True):
        assert old.instruction == new.instruction
        for before, after in zip(old.moments, new.moments, strict=True):
            assert after.tool == pytest.approx(before.tool, abs=1e-6)
            assert after.action.tolist() == before.action.tolist()
            assert (
                np.abs(after.observation[IMAGE].astype(int) - before.observation[IMAGE]).mean() < 1
            )
    status, out = kcare("policy", "export", "learned", tmp_path / "set")
    assert (status, "not empty" in out["message"]) == (2, True)


def foreign(root, version, episodes, **info):
    """With videos, and going on after each grasp."""
    (root / "meta/episodes").mkdir(parents=True)
    (root / "data").mkdir()
    rows, listed, frames = [], [], []
    for index, each in enumerate(episodes):
        moments = each.moments + each.moments[:5]
        where = {"chunk_index": 0, "file_index": 0, "from_timestamp": len(frames) / 10}
        listed.append({"episode_index": index} | {f"videos/hand/{k}": v for k, v in where.items()})
        frames = frames * (version == "v3.0") + [m.observation[IMAGE] for m in moments]
        imageio.mimwrite(
            root / f"hand-{index * (version != 'v3.0')}.mp4", frames, fps=10, macro_block_size=2
        )
        rows += [
            {"state": vector(m.tool) * np.repeat([1000, 1], 3), "actions": m.action}
            | {"episode_index": index, "frame_index": step, "task_index": 0}
            for step, m in enumerate(moments)
        ]
    parquet.write_table(pa.Table.from_pylist(rows), root / "data/all.parquet")
    parquet.write_table(pa.Table.from_pylist(listed), root / "meta/episodes/all.parquet")
    parquet.write_table(
        pa.table({"task_index": [0], "__index_level_0__": ["take it"]}), root / "meta/tasks.parquet"
    )
    (root / "meta/tasks.jsonl").write_text('{"task_index": 0, "task": "take it"}\r\n\r\n')
    kinds = {"hand": "video", "state": "float32", "actions": "float32"}
    usual = {
        "codebase_version": version,
        "fps": 10,
        "features": {name: {"dtype": kind} for name, kind in kinds.items()},
        "video_path": "{video_key}-{file_index}.mp4"
        if version == "v3.0"
        else "hand-{episode_index}.mp4",
    }
    (root / "meta/info.json").write_text(json.dumps(usual | info))
    return root


def imported(kcare, tmp_path, root):
    image = LEARNED.inputs[IMAGE].model_dump(mode="json") | {"dataset": "hand"}
    card = card_file(tmp_path, LEARNED, inputs={IMAGE: image, "observation/state": STATE})
    status, out = kcare("policy", "import", card, root, "--policy-store", tmp_path / "store")
    return status, out["message"], [*PolicyStore(tmp_path / "store").episodes("far")]


@pytest.mark.parametrize("version", ["v2.1", "v3.0"])
def test_a_users_own_episodes_are_kept_up_to_their_grasp(kcare, tmp_path, version):
    given = [episode(0), episode(1, color=(28, 80, 216))]
    _, message, kept = imported(kcare, tmp_path, foreign(tmp_path / "set", version, given))
    assert [each.instruction for each in kept] == ["take it"] * 2, message
    for old, new in zip(given, kept, strict=True):
        for before, after in zip(old.moments, new.moments, strict=True):
            assert after.tool == pytest.approx(before.tool, abs=1e-5)
            assert (
                np.abs(after.observation[IMAGE].astype(int) - before.observation[IMAGE]).mean() < 3
            )


@pytest.mark.parametrize(
    ("info", "cause"),
    [
        ({"codebase_version": "v1.6"}, "codebase_version"),
        ({"fps": 30}, "30 frames a second, and the card 10"),
        ({"features": {"cam": {"dtype": "video"}}}, "no feature 'state'"),
        ({"video_path": "../hand-0.mp4"}, "a file outside itself"),
        ({"video_path": "{video_key.__class__}"}, "video_path"),
        ({"video_path": "gone.mp4"}, "set: "),
    ],
)
def test_a_dataset_that_does_not_fit_changes_nothing(kcare, tmp_path, info, cause):
    root = foreign(tmp_path / "set", "v2.1", [episode(0)], **info)
    status, message, kept = imported(kcare, tmp_path, root)
    assert (status, kept) == (2, [])
    assert cause in message
