# Where things are usually left. Each entry has words for things, and words for places or rooms.
- things: >-
    apple, banana, orange, pear, peach, plum, lemon, strawberry, fruit, bread, biscuits, cereal, can, tin, jar, food,
    snack, milk, juice, water, bottle, bowl, plate, fork, spoon, knife, pan, jug, sponge, spatula, sugar, tea, coffee
  places: counter, worktop, kitchen, dining
- things: mug, cup, glass, teacup
  places: counter, worktop, kitchen, dining, side table, coffee table
- things: remote, remote control, newspaper, magazine, tablet, controller
  places: coffee table, side table, tv, living room
- things: glasses, spectacles, phone, hearing aid, watch, clock, book, tissues, torch, pills, medicine, pill box
  places: nightstand, night stand, bedside, side table
- things: pen, pencil, marker, stapler, scissors, tape, letter, notebook, calculator, mouse, book
  places: desk, study, shelf
- things: keys, key, wallet, purse, gloves, shoe, shoes, umbrella, hat
  places: hall, shoe rack, sideboard
- things: towel, soap, toothbrush, toothpaste, comb, hairbrush, razor
  places: bathroom, sink, chest of drawers
