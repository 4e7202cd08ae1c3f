version: 1
name: servo
summary: Centres the object's top in the wrist camera, and comes down on it. It sees no obstacles.
covers: {places: surface, max_height_m: 0.13}
starts: above
inputs:
  image: {source: wrist_image, dtype: uint8}
  depth: {source: wrist_depth, dtype: float32, units: m}
  intrinsics: {source: wrist_intrinsics, dtype: float32, shape: 4}
  mount: {source: wrist_mount, dtype: float32, shape: [4, 4]}
  tool:
    source: [tool_position, axis_angle(tool_quaternion)]
    dtype: float32
    shape: 6
    units: [m, rad]
    frame: base
  color: {source: target_color, dtype: float32, shape: 3}
  size: {source: target_size, dtype: float32, shape: 3, units: m}
actions:
  representation: tool_velocity
  frame: tool
  units: [m, rad]
  size: 7
  chunk: 3
  rate_hz: 10
assumes:
  image_quality: {least: 0.5}
  rivals: {most: 0}
success: 0.9
seconds: 11
parameters:
  gain: {values: [1.0, 1.5, 2.0, 2.5, 3.0], default: 2.0}
  speed: {values: [0.04, 0.06, 0.08, 0.1, 0.12], default: 0.08}
