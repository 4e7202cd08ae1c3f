# One room with a table to work at, for `kcare bench policies`.
version: 1
map: maps/workbench.yaml
start: [1.9, 1.6, 1.57]

places:
  table: {pose: [1.9, 2.6, -1.5708], size: [0.6, 1.1, 0.74], style: table}
  tray: {rests_on: table, pose: [2.27, 2.52, -1.5708], size: [0.36, 0.28, 0.015], color: "#7d7468"}
  mat: {rests_on: table, pose: [1.5, 2.48, -1.5708], size: [0.18, 0.18, 0.012], color: "#55585e"}
  drawer: {kind: drawer, pose: [3.3, 2.7, -1.5708], size: [0.5, 0.7, 0.78]}
  bin: {kind: bin, aliases: [trash], pose: [0.85, 2.4, -1.5708], size: [0.36, 0.36, 0.42], color: "#9a9da1"}
  cart: {pose: [0.5, 1.2, 0], size: [0.45, 0.6, 0.7]}

objects:
  red block:
    at: table
    appearance: {color: "#d41c1c", shape: box, size: [0.05, 0.05, 0.05]}
    mass: 0.08
  green block:
    at: table
    appearance: {color: "#2fb81e", shape: box, size: [0.05, 0.05, 0.05]}
    mass: 0.08
  blue block:
    at: table
    appearance: {color: "#1c50d8", shape: box, size: [0.05, 0.05, 0.05]}
    mass: 0.08
  jar:
    at: table
    appearance: {color: "#12a5a0", shape: cylinder, size: [0.06, 0.06, 0.08]}
    mass: 0.15
  sponge:
    at: table
    appearance: {color: "#e858a8", shape: box, size: [0.09, 0.05, 0.035]}
    mass: 0.05
