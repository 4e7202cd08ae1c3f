"""rviz2, for a robot that runs here or on another machine."""

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument
from launch.substitutions import LaunchConfiguration, PathJoinSubstitution
from launch_ros.actions import Node
from launch_ros.substitutions import FindPackageShare


def generate_launch_description() -> LaunchDescription:
    bundled = PathJoinSubstitution([FindPackageShare("kcare"), "config", "kcare.rviz"])
    rviz = Node(
        package="rviz2",
        executable="rviz2",
        namespace=LaunchConfiguration("namespace"),
        arguments=["-d", LaunchConfiguration("rviz_config")],
        parameters=[{"use_sim_time": LaunchConfiguration("use_sim_time")}],
        remappings=[("/tf", "tf"), ("/tf_static", "tf_static")],
    )
    return LaunchDescription(
        [
            DeclareLaunchArgument("namespace", default_value="", description="The robot's."),
            DeclareLaunchArgument("rviz_config", default_value=bundled, description="For rviz2."),
            DeclareLaunchArgument(
                "use_sim_time", default_value="false", description="As the robot has it."
            ),
            rviz,
        ]
    )
