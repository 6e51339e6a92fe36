# An invented meeting of 54 BC. Copy this file to field your own armies.
title: A marching camp in Gaul, 54 BC
ridge: thickly wooded

divisions:
  - {name: Roman Legion, side: Romans, works: rampart, sites: [Praetorium, Mule lines]}
  - {name: Gallic Host, side: Gauls, works: open, dummies: 2, sites: [Chieftain's tent, Wagons]}

brigades:
  - {name: First Line, division: Roman Legion}
  - {name: Auxilia, division: Roman Legion, on_duty: yes, formation: a picket line, orders: Fall back on the gate}
  - {name: Engine park, division: Roman Legion, arm: artillery}
  - {name: Noble Horse, division: Gallic Host, arm: cavalry, on_duty: yes, orders: Rush the camp}
  - {name: Warbands, division: Gallic Host}

units:
  - {name: 1st Cohort, brigade: First Line, stands: 8}
  - {name: 2nd Cohort, brigade: First Line, stands: 6}
  - {name: Slingers, brigade: Auxilia, stands: 4}
  - {name: Scorpions, brigade: Engine park, stands: 2}
  - {name: Nobles, brigade: Noble Horse, stands: 6}
  - {name: Hill Warband, brigade: Warbands, stands: 12}
  - {name: River Warband, brigade: Warbands, stands: 12}
  - {name: Forest Warband, brigade: Warbands, stands: 10}
