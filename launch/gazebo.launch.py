"""The simulated robot in its home, in Gazebo. `--show-args` lists the arguments."""

from launch import LaunchDescription

from kcare.wiring.ros_launch import describe


def generate_launch_description() -> LaunchDescription:
    return describe(simulated=True, simulator="gazebo", use_sim_time=True)
