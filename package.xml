<?xml version="1.0"?>
<package format="3">
  <name>kcare</name>
  <version>0.1.0</version>
  <description>Turns a request into checked, interruptible motion on an assistive mobile manipulator.</description>
  <maintainer email="maintainers@users.noreply.kcare.example">Kcare maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>action_msgs</exec_depend>
  <exec_depend>ament_index_python</exec_depend>
  <exec_depend>builtin_interfaces</exec_depend>
  <exec_depend>control_msgs</exec_depend>
  <exec_depend>diagnostic_msgs</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>
  <exec_depend>kcare_interfaces</exec_depend>
  <exec_depend>launch</exec_depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>lifecycle_msgs</exec_depend>
  <exec_depend>nav2_msgs</exec_depend>
  <exec_depend>nav_msgs</exec_depend>
  <exec_depend>rcl_interfaces</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>ros2launch</exec_depend>
  <exec_depend>rosgraph_msgs</exec_depend>
  <exec_depend>rviz2</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <exec_depend>tf2_msgs</exec_depend>
  <exec_depend>trajectory_msgs</exec_depend>
  <exec_depend>unique_identifier_msgs</exec_depend>
  <exec_depend>visualization_msgs</exec_depend>
  <exec_depend>xacro</exec_depend>

  <!-- The back ends, which are large. Set KCARE_NAV2, KCARE_SLAM, KCARE_MOVEIT or KCARE_GAZEBO to 1 for rosdep. -->
  <exec_depend condition="$KCARE_NAV2 == 1 or $KCARE_SLAM == 1">nav2_amcl</exec_depend>
  <exec_depend condition="$KCARE_NAV2 == 1">nav2_behaviors</exec_depend>
  <exec_depend condition="$KCARE_NAV2 == 1">nav2_bt_navigator</exec_depend>
  <exec_depend condition="$KCARE_NAV2 == 1">nav2_controller</exec_depend>
  <exec_depend condition="$KCARE_NAV2 == 1 or $KCARE_SLAM == 1">nav2_lifecycle_manager</exec_depend>
  <exec_depend condition="$KCARE_NAV2 == 1">nav2_navfn_planner</exec_depend>
  <exec_depend condition="$KCARE_NAV2 == 1">nav2_planner</exec_depend>
  <exec_depend condition="$KCARE_NAV2 == 1">nav2_regulated_pure_pursuit_controller</exec_depend>
  <exec_depend condition="$KCARE_NAV2 == 1">nav2_simple_commander</exec_depend>
  <exec_depend condition="$KCARE_SLAM == 1">nav2_map_server</exec_depend>
  <exec_depend condition="$KCARE_SLAM == 1">slam_toolbox</exec_depend>
  <exec_depend condition="$KCARE_MOVEIT == 1">moveit_msgs</exec_depend>
  <exec_depend condition="$KCARE_MOVEIT == 1">moveit_planners_ompl</exec_depend>
  <exec_depend condition="$KCARE_MOVEIT == 1">moveit_py</exec_depend>
  <exec_depend condition="$KCARE_MOVEIT == 1">shape_msgs</exec_depend>
  <exec_depend condition="$KCARE_MOVEIT == 1">tf_transformations</exec_depend>
  <exec_depend condition="$KCARE_GAZEBO == 1">ros_gz_bridge</exec_depend>

  <!-- The rest of requirements/runtime.in comes from pip. See docs/install.md. -->
  <exec_depend>python3-alembic</exec_depend>
  <exec_depend>python3-argcomplete</exec_depend>
  <exec_depend>python3-collada</exec_depend>
  <exec_depend>python3-cryptography</exec_depend>
  <exec_depend>python3-imageio</exec_depend>
  <exec_depend>python3-matplotlib</exec_depend>
  <exec_depend>python3-mujoco-pip</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-openai-pip</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-pil</exec_depend>
  <exec_depend>python3-platformdirs</exec_depend>
  <exec_depend>python3-psutil</exec_depend>
  <exec_depend>python3-pydantic</exec_depend>
  <exec_depend>python3-rapidfuzz-pip</exec_depend>
  <exec_depend>python3-rich</exec_depend>
  <exec_depend>python3-ruamel.yaml</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-sklearn</exec_depend>
  <exec_depend>python3-sqlalchemy</exec_depend>
  <exec_depend>python3-toppra-pip</exec_depend>
  <exec_depend>python3-transforms3d</exec_depend>
  <exec_depend>python3-trimesh-pip</exec_depend>
  <exec_depend>python3-yaml</exec_depend>

  <test_depend>launch_testing</test_depend>
  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
