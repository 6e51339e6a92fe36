title: Crossroads
losses: 3
fog: 20%
edge: 2:1
grid: [[1, 2], []]
units:
  - &guards {name: Guards, quality: light horse, stands: 6, in cover: yes}
  - <<: *guards
    side: Red
    name: "Jäger"
    friends: [Blue/Guards, {name: Scouts}]
