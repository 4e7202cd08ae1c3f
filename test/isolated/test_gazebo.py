"""The graph on the real Gazebo: its physics, its lidar and its cameras."""

from action_msgs.msg import GoalStatus


def test_the_demo_request_a_cancel_and_a_stop(connect):
    live = connect()
    live.up("--simulator", "gazebo")
    fetching = live.start("bring me the cup from the table").get_result_async()
    live.wait(fetching.done, 900)
    assert fetching.result().result.success, live.story()
    truth, harm = live.verdict()
    assert (("delivered", "cup", "user") in truth, harm) == (True, [])

    goal = live.start("go to the counter")
    live.until_driving()
    goal.cancel_goal_async()
    assert live.end(goal).status == GoalStatus.STATUS_CANCELED
    assert live.at_rest()

    goal = live.start("go to the counter")
    live.until_driving()
    assert live.kcare("stop")[0] == 0
    assert live.end(goal).result.code == "estop"
    assert live.at_rest()
    assert live.verdict()[1] == []
