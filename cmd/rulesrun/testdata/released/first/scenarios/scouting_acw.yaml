# An invented action of 1864. Copy this file to field your own troops.
title: Up the valley, 1864
attacker: Union

armies:
  - {name: Union}
  - {name: Confederate}

columns:
  - {name: Pike Column, army: Union, length: 8}
  - {name: Valley Column, army: Confederate, length: 4}

commanders:
  - {army: Union, area: right flank, morale: 1}
  - {army: Confederate, area: left flank, morale: -1}

units:
  # Scouts and screens, by squadron or company
  - {name: Michigan Squadron, column: Pike Column, arm: light cavalry, men: 120, repeaters: yes, post: patrol, miles: 3}
  - {name: New York Squadron, column: Pike Column, arm: light cavalry, men: 100, post: front, miles: 1}
  - {name: Partisan Rangers, column: Valley Column, arm: light cavalry, men: 80, local: yes, post: patrol, miles: 3}
  - {name: Virginia Squadron, column: Valley Column, arm: light cavalry, men: 100, local: yes, post: front, miles: 3}
  - {name: Sharpshooters, column: Valley Column, men: 60, quality: veteran, post: left, miles: 1}

  # Main bodies, in order of march
  - {name: Cavalry Division, column: Pike Column, arm: light cavalry, men: 4000, repeaters: yes, area: right flank}
  - {name: First Division, column: Pike Column, men: 8000, area: centre}
  - {name: Second Division, column: Pike Column, men: 6000, quality: raw, area: left flank}
  - {name: Third Division, column: Pike Column, men: 4000, area: reserve}
  - {name: Georgia Brigade, column: Valley Column, men: 3000, quality: veteran, area: right flank}
  - {name: Virginia Division, column: Valley Column, men: 4000, entrenched: yes, area: centre}
  - {name: Mounted Brigade, column: Valley Column, arm: light cavalry, men: 2000, area: left flank}
  - {name: Carolina Brigade, column: Valley Column, men: 2000, area: reserve}
