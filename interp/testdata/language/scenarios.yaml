country: no
strength: 010
edge: 3:2
Night fighting: no
sighting: 35%
vanguard: Allied/III Corps
armies: [{name: French}, {name: Allied}]
formations:
  - {Name: III Corps, army: french, arm: Light-Horse, follows: [Guard]}
  - {name: III Corps, army: Allied}
  - {name: Guard, army: French}
neutral: {name: Swiss}
