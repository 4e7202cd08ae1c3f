version: 1
name: learned
summary: A small network, cloned from demonstrations. It takes colour images, and no depth.
covers: {places: surface, max_height_m: 0.13}
starts: memory
inputs:
  observation/wrist_image: {source: wrist_image, dtype: uint8, shape: [90, 120, 3], steps: resize}
  observation/state: {source: [tool_height, gripper_width], dtype: float32, shape: 2, units: [m, m]}
actions:
  representation: tool_delta
  frame: tool
  units: [m, rad]
  size: 7
  chunk: 3
  rate_hz: 10
assumes:
  semantic: {least: 0.95}
  visual: {least: 0.9}
  rivals: {most: 0}
trained_on: demonstrations from `kcare policy train`
success: 0.9
seconds: 10
parameters:
  pace: {values: [0.8, 1.0, 1.2, 1.4], default: 1.0}
