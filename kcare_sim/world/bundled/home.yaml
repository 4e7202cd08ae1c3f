# What is really in the bundled home. The robot never reads this file.
version: 1
ceiling: 2.5
ambient: 0.5
lights:
  - {direction: [0.35, 0.25, 0.9], brightness: 0.35, color: "#fff6e8"}
  - {direction: [-0.6, -0.7, 0.4], brightness: 0.25, color: "#e8f0ff"}
textures: {floor: wood, table: wood, shelf: wood, nightstand: wood}

things:
  # These stand where the site says that they usually are.
  cup: {mesh: mug, mass: 0.3, spills: true}
  coffee can: {mesh: coffee can, mass: 0.3, shiny: true}
  apple: {mesh: apple, mass: 0.17}
  towel: {mesh: towel, mass: 0.08, wipes: true}
  phone: {mesh: phone, mass: 0.19}
  red bottle: {mesh: red bottle, mass: 0.4}
  blue bottle: {mesh: blue bottle, mass: 0.4}
  pill box: {mesh: pill box, mass: 0.06}
  # The site lists none of these.
  banana: {mesh: banana, mass: 0.12, at: table, position: [0.12, -0.58]}
  orange: {mesh: orange, mass: 0.16, at: table, position: [-0.08, -0.6]}
  remote control: {mesh: remote, mass: 0.11, at: shelf}
