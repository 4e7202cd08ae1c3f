version: 1
name: planner
summary: Plans a free way to the grasp that vision gives, and follows the object as it moves.
covers: {suction: true}
starts: anywhere
# Only for its memory.
inputs:
  observation/wrist_image: {source: wrist_image, dtype: uint8, shape: [90, 120, 3], steps: resize}
assumes:
  pose_spread_m: {most: 0.005}
success: 0.95
seconds: 10
