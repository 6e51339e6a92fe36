# The article's 165 lancers, and armies that fit its battle between Blue and Red. Their other
# strengths are house values. Copy this file to field your own troops.
title: Blue marches on Red
attacker: Blue

armies:
  - {name: Blue}
  - {name: Red}

columns:
  - {name: Red Corps, army: Red, length: 4}
  - {name: Blue Corps, army: Blue, length: 6}

commanders:
  - {army: Blue, area: left flank, morale: 1}

units:
  # Scouts and screens, by squadron or company
  - {name: 2nd Lancers, column: Blue Corps, arm: lancers, men: 165, quality: veteran, tired: yes, post: patrol, miles: 4}
  - {name: 5th Hussars, column: Blue Corps, arm: light cavalry, men: 132, post: front, miles: 3, stance: aggressive}
  - {name: 7th Chasseurs, column: Blue Corps, arm: light cavalry, men: 99, post: left, miles: 1}
  - {name: Voltigeurs, column: Blue Corps, men: 99, post: right, miles: 1}
  - {name: 1st Dragoons, column: Red Corps, arm: line cavalry, men: 132, post: front, miles: 3, stance: aggressive}
  - {name: Jägers, column: Red Corps, men: 99, post: left, miles: 1}
  - {name: Landwehr Horse, column: Red Corps, arm: light cavalry, men: 99, quality: raw, post: left, miles: 3}
  - {name: Cossacks, column: Red Corps, arm: light cavalry, men: 99, post: right, miles: 6}

  # Main bodies, in order of march
  - {name: 1st Division, column: Blue Corps, men: 8000, area: left flank}
  - {name: 2nd Division, column: Blue Corps, men: 6000, area: centre}
  - {name: 3rd Division, column: Blue Corps, men: 6000, area: right flank}
  - {name: Cuirassier Brigade, column: Blue Corps, arm: cuirassiers, men: 2000, area: reserve}
  - {name: Advance Guard, column: Red Corps, men: 6000, area: right flank}
  - {name: Line Division, column: Red Corps, men: 6000, area: centre}
  - {name: Grenadiers, column: Red Corps, men: 7000, quality: veteran, area: reserve}
  - {name: Rear Guard, column: Red Corps, men: 4000, area: left flank}
