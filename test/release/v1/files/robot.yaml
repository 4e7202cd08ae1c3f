# The KAAIR care robot with its 7-joint xArm7. Metres, radians, seconds and newtons.
# Joint positions and speeds are limited in the URDF. "Assumed" marks what the maker does not state.
version: 1
urdf: kaair.urdf.xacro

base:
  frame: base_footprint
  radius: 0.36
  left_wheel: left_wheel_joint
  right_wheel: right_wheel_joint
  wheel_radius: 0.085
  # Assumed, from here on.
  max_speed: 0.5
  max_turn_rate: 1.0
  max_acceleration: 1.0
  max_turn_acceleration: 2.5
  command_timeout_s: 0.2

arm:
  joints: [lift_joint, joint1, joint2, joint3, joint4, joint5, joint6, joint7]
  steady_joints: [joint3, joint5]
  tool_frame: tool_centre
  max_tool_speed: 0.3 # assumed
  force_resolution: 1.0 # assumed
  poses: # Both leave the head a clear view ahead and down.
    stow: [0.22, -2.32, 0.47, 0, 0.58, 0, 0.11, 0]
    carry_side: [0.12, -2.387, 0.47, 0, 0.095, 0, -1.4222, 0]

head: {pan: head_joint1, tilt: head_joint2}

gripper:
  joint: finger_joint
  fingers: [left_finger, right_finger]
  max_width: 0.1
  max_force: 50
  squeeze: 0.008 # assumed

# The arm's accelerations are the maker's. The others, and every jerk, are assumed.
dynamics:
  lift_joint: {acceleration: 2.0, jerk: 100}
  joint1: &arm {acceleration: 10, jerk: 500}
  joint2: *arm
  joint3: *arm
  joint4: *arm
  joint5: *arm
  joint6: *arm
  joint7: *arm
  head_joint1: &head {acceleration: 15, jerk: 750}
  head_joint2: *head
  finger_joint: {acceleration: 0.5, jerk: 25}

# Sizes, fields of view, ranges and rates are assumed.
cameras:
  head:
    frame: head_camera
    color_topic: head_camera/color/image_raw
    depth_topic: head_camera/depth/image_raw
    info_topic: head_camera/color/camera_info
    width: 320
    height: 240
    horizontal_fov: 1.3
    min_depth: 0.25
    max_depth: 5.0
    rate_hz: 10
    coarse_depth: {topic: head_camera/depth/coarse, width: 64, height: 48}
  wrist:
    frame: wrist_camera
    color_topic: wrist_camera/color/image_raw
    depth_topic: wrist_camera/depth/image_raw
    info_topic: wrist_camera/color/camera_info
    width: 240
    height: 180
    horizontal_fov: 1.45
    min_depth: 0.07
    max_depth: 1.5
    rate_hz: 10
    coarse_depth: {topic: wrist_camera/depth/coarse, width: 48, height: 36}

lidar: {frame: laser, rays: 360, min_range: 0.15, max_range: 12.0, rate_hz: 10}

# The speeds and forces that are left out here have their defaults.
safety:
  max_payload: 1.5 # assumed
  stop_inputs: {stop button: stop_button, bumper: bumper}
  driver_faults: {arm driver: arm/fault}
  recovery: [arm/init_set]
