# An invented French attack on a British position. Copy this file to field your own armies.
title: The attack on the ridge

# The side of the first corps moves first.
corps:
  - {name: II Corps, side: French}
  - {name: Right Wing, side: British}

divisions:
  - {name: 1st Division, corps: II Corps}
  - {name: 2nd Division, corps: II Corps}
  - {name: Ridge Division, corps: Right Wing}

# The Highlanders have two casualty figures from the opening bombardment.
units:
  - {name: Lead Brigade, division: 1st Division, formation: column}
  - {name: Left Brigade, division: 1st Division, formation: column}
  - {name: Right Brigade, division: 1st Division, formation: column}
  - {name: 1st Foot Battery, division: 1st Division, arm: artillery, stands: 1}
  - {name: Reserve Brigade, division: 2nd Division, formation: column}
  - {name: Chasseurs, division: 2nd Division, arm: cavalry, stands: 4}
  - {name: 2nd Foot Battery, division: 2nd Division, arm: artillery, stands: 1}
  - {name: Highland Brigade, division: Ridge Division, figures: 2}
  - {name: Guards Brigade, division: Ridge Division}
  - {name: Fusilier Brigade, division: Ridge Division}
  - {name: Heavy Dragoons, division: Ridge Division, arm: cavalry, stands: 4}
  - {name: Ridge Battery, division: Ridge Division, arm: artillery, stands: 1}
  - {name: Horse Battery, division: Ridge Division, arm: artillery, stands: 1}
