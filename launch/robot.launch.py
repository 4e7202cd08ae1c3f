"""kcare on drivers that run already. `--show-args` lists the arguments."""

from launch import LaunchDescription

from kcare.wiring.ros_launch import describe


def generate_launch_description() -> LaunchDescription:
    return describe(simulated=False, simulator="mujoco", sim_speed=1.0, gz_bridge=False)
