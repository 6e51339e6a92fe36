# An invented battle. Each group is a command, and the entry points are places in the battle line.
title: A plain in Apulia, 210 BC

armies:
  - name: Rome
    entry_points: [Left wing, Centre, Right wing]
  - name: Carthage
    entry_points: [Left wing, Centre, Right wing]
    commander: good

groups:
  - {name: Legions, army: Rome, role: centre, number: 1}
  - {name: Italian Allies, army: Rome, role: centre, number: 2, allied: yes}
  - {name: Roman Horse, army: Rome, role: flank}
  - {name: Triarii, army: Rome, role: reserve}
  - {name: Spaniards, army: Carthage, role: centre, number: 1}
  - {name: Gauls, army: Carthage, role: centre, number: 2, allied: yes}
  - {name: Numidians, army: Carthage, role: flank, allied: yes}
  - {name: Veterans, army: Carthage, role: reserve}

units:
  - {name: Hastati, group: Legions}
  - {name: Principes, group: Legions}
  - {name: Velites, group: Legions, arm: light infantry}
  - {name: Allied Foot, group: Italian Allies}
  - {name: Allied Horse, group: Italian Allies, arm: cavalry}
  - {name: Equites, group: Roman Horse, arm: cavalry}
  - {name: Scutarii, group: Spaniards}
  - {name: Slingers, group: Spaniards, arm: light infantry}
  - {name: Warband, group: Gauls}
  - {name: Numidian Horse, group: Numidians, arm: light horse}
  - {name: Libyan Spearmen, group: Veterans}
  - {name: Punic Horse, group: Veterans, arm: cavalry}
  - {name: Elephants, group: Veterans, arm: elephants}
  - {name: Numidian Scouts, group: Veterans, arm: light horse}
