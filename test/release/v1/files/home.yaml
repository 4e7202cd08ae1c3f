# A flat with a living room, a kitchen and a bedroom. Metres, radians and kilograms.
# A pose is [x, y, yaw], with the front facing along yaw; a size is [depth, width, height].
version: 1
map: maps/home.yaml
start: [3.1, 2.9, 2.6]

places:
  table:
    room: living room
    aliases: [dining table]
    pose: [1.7, 4.45, -1.5708]
    size: [0.8, 1.4, 0.74]
    style: table
  tray:
    rests_on: table
    pose: [2.15, 4.25, -1.5708]
    size: [0.3, 0.4, 0.015]
    color: "#7d7468"
  shelf:
    room: living room
    aliases: [bookshelf, bookcase]
    pose: [0.22, 2.4, 0]
    size: [0.38, 1.1, 0.95]
    style: shelves
  drawer:
    kind: drawer
    room: living room
    aliases: [dresser]
    pose: [3.75, 5.32, -1.5708]
    size: [0.5, 0.7, 0.78]
  counter:
    room: kitchen
    aliases: [countertop, worktop]
    pose: [6.45, 5.27, -1.5708]
    size: [0.6, 1.7, 0.88]
    color: "#d9d5cc"
  trash can:
    kind: bin
    room: kitchen
    aliases: [trash, bin, trash bin, garbage, garbage can, rubbish bin, wastebasket]
    pose: [7.5, 3.6, 3.1416]
    size: [0.36, 0.36, 0.42]
    color: "#9a9da1"
  nightstand:
    room: bedroom
    aliases: [bedside table, night stand]
    pose: [5.55, 0.26, 1.5708]
    size: [0.45, 0.6, 0.56]

objects:
  cup:
    at: table
    aliases: [mug]
    appearance: {color: "#12a5a0", shape: cylinder, size: [0.072, 0.072, 0.095]}
    mass: 0.3
    spills: true
  coffee can:
    at: counter
    aliases: [coffee, can, can of coffee]
    tags: [drink]
    appearance: {color: "#f2c010", shape: cylinder, size: [0.066, 0.066, 0.115]}
    mass: 0.3
  apple:
    at: counter
    tags: [fruit, snack]
    appearance: {color: "#5cb81e", shape: sphere, size: [0.072, 0.072, 0.072]}
    mass: 0.17
  towel:
    at: counter
    aliases: [cloth]
    appearance: {color: "#e858a8", shape: box, size: [0.14, 0.065, 0.04]}
    mass: 0.08
    wipes: true
  phone:
    at: nightstand
    aliases: [cell phone, cellphone, mobile, mobile phone, smartphone]
    appearance: {color: "#7a35c8", shape: box, size: [0.145, 0.07, 0.014]}
    mass: 0.19
  red bottle:
    at: shelf
    tags: [drink]
    appearance: {color: "#d41c1c", shape: cylinder, size: [0.064, 0.064, 0.19]}
    mass: 0.4
  blue bottle:
    at: shelf
    tags: [drink]
    appearance: {color: "#1c50d8", shape: cylinder, size: [0.064, 0.064, 0.19]}
    mass: 0.4
  pill box:
    at: drawer
    aliases: [pills, pillbox]
    tags: [medicine]
    appearance: {color: "#ff7a00", shape: box, size: [0.09, 0.055, 0.035]}
    mass: 0.06

spill: {at: counter}

people:
  user:
    room: living room
    pose: [3.1, 0.55, 1.5708]
    clothes: "#2f8f55"

furniture:
  sofa: {pose: [1.35, 0.47, 1.5708], size: [0.85, 1.9, 0.8], style: sofa, color: "#8d93a0"}
  fridge: {pose: [5.12, 5.24, -1.5708], size: [0.66, 0.7, 1.7], color: "#e6e8ea"}
  bed: {pose: [7.05, 1.04, 1.5708], size: [2.0, 1.4, 0.6], style: bed, color: "#aab0bd"}
