# yaml-language-server: $schema=site.schema.json
# What the robot is told about a home. Metres, radians and kilograms. It runs in the simulator as it is.
# Names are yours, in any language, and requests use them.
version: 1

# A Nav2 map, relative to this file. Put the one from your SLAM run in its place.
map: maps/home.yaml
# [x, y, yaw] near which the simulator puts the robot.
start: [3.1, 2.9, 2.6]

# Where things can be put. `kind` is surface (the default), drawer, cabinet, bin or switch.
places:
  table:
    room: living room
    aliases: [dining table]      # Other words for it.
    pose: [1.7, 4.45, -1.5708]   # Its middle. Its front faces along the yaw.
    size: [0.8, 1.4, 0.74]       # Depth, width and height.
    style: table                 # How the simulator builds it.
  bin:
    kind: bin
    pose: [7.5, 3.6, 3.1416]
    size: [0.36, 0.36, 0.42]

# What can be carried.
objects:
  cup:
    at: table                    # Where it usually is. Without this, the robot searches.
    aliases: [mug]
    # The bundled detector finds it by this. The shape is cylinder, box or sphere.
    appearance: {color: "#12a5a0", shape: cylinder, size: [0.072, 0.072, 0.095]}
    mass: 0.3
    spills: true                 # It is never tilted.
    # only_for: [user]           # For a medicine: who may have it,
    # min_interval_minutes: 240  # and how often.

# Who is served, where they sit, and the colour of their top.
people:
  user:
    pose: [3.1, 0.55, 1.5708]
    clothes: "#2f8f55"

# What is only in the way.
# furniture:
#   sofa: {pose: [1.35, 0.47, 1.5708], size: [0.85, 1.9, 0.8], style: sofa}

# Polygons that the base never enters, such as the head of a stair.
# keep_out:
#   stairs: [[5.0, 1.0], [6.0, 1.0], [6.0, 2.0], [5.0, 2.0]]
