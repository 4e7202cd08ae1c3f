"""Dangers that are seen or spoken of, over real rclpy processes."""

import pytest
from geometry_msgs.msg import PoseArray
from kcare_interfaces.action import RunSkill
from rclpy.qos import qos_profile_sensor_data

pytestmark = [pytest.mark.graph, pytest.mark.slow]


def world_with(tmp_path, prop, pose):
    """The robot starts 2.5 m before the resident's seat, and faces it."""
    file = tmp_path / "world.yaml"
    file.write_text(f"start: [3.0, 3.05, -1.57]\nthings: {{}}\non_floor: {{{prop}: {pose}}}\n")
    return str(file)


def test_an_oxygen_tube_across_the_way_is_seen_and_ends_the_drive(live, tmp_path):
    live.up("--world", world_with(tmp_path, "green tube", [3.1, 0.55, 1.57]))
    cords = []
    live.node.create_subscription(PoseArray, "vision/cords", cords.append, qos_profile_sensor_data)
    result = live.ask("come here")
    assert "a cord or a tube" in result.message, result.message
    assert any(message.poses for message in cords)


def test_a_carer_is_told_of_a_spill(live, tmp_path):
    live.up("--world", world_with(tmp_path, "puddle", [3.05, 1.8, 3.1]))
    live.ask("come here")
    [alert] = live.kcare("alerts")[1]["alerts"]
    assert "spilt on the floor" in alert["text"]


def test_a_warning_of_poison_outlives_the_agent_and_the_skills(live):
    live.up()
    assert live.ask("there is weedkiller in the blue bottle").success
    ended = {name: live.process(name) for name in ("agent", "skills")}
    for process in ended.values():
        process.kill()
    live.wait(
        lambda: (
            all(live.nodes()[name].pid not in (0, old.pid) for name, old in ended.items())
            and live.active()
        )
    )
    assert "poison" in live.ask("bring me the blue bottle").message
    goal = RunSkill.Goal(inputs="blue bottle>>user")
    placing = live.get(live.client(RunSkill, "skills/place").send_goal_async(goal))
    assert live.end(placing).result.code == "refused"
