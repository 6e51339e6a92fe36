# An invented meeting of autumn 1643. Copy this file to field your own armies.
title: A wet night in the Cotswolds, 1643
ridge: bare sheep pasture

divisions:
  - {name: King's Army, side: Royalists, dummies: 1, sites: [Headquarters, Baggage]}
  - {name: Western Army, side: Parliament, dummies: 1}

brigades:
  - {name: Royalist Horse, division: King's Army, arm: cavalry, on_duty: yes, orders: Charge the guns}
  - {name: Oxford Tertia, division: King's Army}
  - {name: King's Train, division: King's Army, arm: artillery}
  - {name: Forlorn Hope, division: Western Army, on_duty: yes, formation: a hedge line, orders: Fire and fall back}
  - {name: London Brigade, division: Western Army}
  - {name: Western Horse, division: Western Army, arm: cavalry}

units:
  - {name: Lifeguard of Horse, brigade: Royalist Horse, stands: 6}
  - {name: Whitecoats, brigade: Oxford Tertia, stands: 9}
  - {name: Bluecoats, brigade: Oxford Tertia, stands: 9}
  - {name: Sakers, brigade: King's Train, stands: 2}
  - {name: Commanded Shot, brigade: Forlorn Hope, stands: 4}
  - {name: Red Regiment, brigade: London Brigade, stands: 9}
  - {name: Orange Regiment, brigade: London Brigade, stands: 9}
  - {name: Cuirassiers, brigade: Western Horse, stands: 4}
