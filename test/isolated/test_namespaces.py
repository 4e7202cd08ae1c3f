"""Two robots on one domain."""


def test_two_robots_take_goals_and_stop_apart(connect):
    first, second = connect("ward/r1"), connect("ward/r2")
    first.up()
    second.up("--seed", "2")
    stopped, free = first.start("go to the counter"), second.start("go to the table")
    first.until_driving()
    assert first.kcare("stop")[0] == 0
    assert first.end(stopped).result.code == "estop"
    assert second.end(free).result.success, second.story()
    assert ("robot_at", "table") in second.verdict()[0]
