# An invented battle. Each group is a brigade: foot in the centre, and horse on the wings.
title: A heath in the Midlands, 1643

armies:
  - name: Royalists
    strongholds: [Manor house]
    entry_points: [Oxford road, Drove road, Banbury road]
  - name: Parliament
    strongholds: [Enclosures]
    entry_points: [London road, Mill lane, Warwick road]

groups:
  - {name: Oxford Foot, army: Royalists, role: centre, number: 1}
  - {name: Welsh Foot, army: Royalists, role: centre, number: 2}
  - {name: King's Horse, army: Royalists, role: flank, number: 1}
  - {name: Northern Horse, army: Royalists, role: flank, number: 2}
  - {name: Lifeguard, army: Royalists, role: reserve}
  - {name: Vanguard, army: Parliament, role: centre, number: 1}
  - {name: Main Body, army: Parliament, role: centre, number: 2}
  - {name: Eastern Horse, army: Parliament, role: flank, number: 1}
  - {name: County Horse, army: Parliament, role: flank, number: 2}
  - {name: Trained Bands, army: Parliament, role: reserve}

units:
  - {name: Redcoats, group: Oxford Foot}
  - {name: Sakers, group: Oxford Foot, arm: artillery}
  - {name: Welsh Levies, group: Welsh Foot}
  - {name: Prince's Regiment, group: King's Horse, arm: cavalry}
  - {name: Yorkshire Horse, group: Northern Horse, arm: cavalry}
  - {name: Lifeguard of Horse, group: Lifeguard, arm: cavalry}
  - {name: King's Dragoons, group: Lifeguard, arm: dragoons}
  - {name: Greencoats, group: Vanguard}
  - {name: County Dragoons, group: Vanguard, arm: dragoons}
  - {name: Greycoats, group: Main Body}
  - {name: Culverins, group: Main Body, arm: artillery}
  - {name: Harquebusiers, group: Eastern Horse, arm: cavalry}
  - {name: Cuirassiers, group: County Horse, arm: cavalry}
  - {name: Blue Regiment, group: Trained Bands}
  - {name: City Drakes, group: Trained Bands, arm: artillery}
