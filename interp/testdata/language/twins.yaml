other:
  unit_boxes: 3
  starting_rp: 1
other.reaction_chance: 50
unit_boxes: 6
reaction_chance: 60
turn_1_up_to: 40

armies: &sides
  - {name: Blue, side: Blue}
  - {name: Red, side: Red}
corps: *sides
groups:
  - {name: Left, army: Blue, role: centre}
  - {name: Right, army: Red, role: centre}
divisions:
  - {name: Left, corps: Blue}
  - {name: Right, corps: Red}
units:
  - {name: Guards, group: Left, division: Left, stands: 2, owner: Ann}
  - {name: Militia, group: Left, division: Left}
  - {name: Militia, group: Right, division: Right, boxes: 1}
