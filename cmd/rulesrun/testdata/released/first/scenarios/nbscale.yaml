# An invented action. Its roster values are house values: take your own from Napoleon's Battles.
title: A rearguard near Leipzig, 1813

# Strength is men, or guns for a battery. Ranges and moves are NB's, in inches.
units:
  - {name: 1/9th Light, side: French, brigade: Light, strength: 720, nb_range: 4, line_move: 8, bases_out: 4}
  - {name: 2/9th Light, side: French, brigade: Light, strength: 610, nb_range: 4, line_move: 8, bases_out: 2}
  - {name: 1/45th Line, side: French, brigade: Line, strength: 650, nb_range: 3, formation: column}
  - {name: 7th Chasseurs, side: French, brigade: Light, arm: cavalry, strength: 380, line_move: 15, bases_out: 1}
  - {name: Foot battery, side: French, arm: artillery, strength: 8, nb_range: 10, formation: deployed}
  - {name: Fusiliers, side: Prussian, brigade: First, strength: 680, nb_range: 4, bases_out: 3}
  - {name: Musketeers, side: Prussian, brigade: First, strength: 790, nb_range: 3, bases_out: 1}
  - {name: Silesian Rifles, side: Prussian, brigade: First, strength: 450, nb_range: 5, formation: open order}
  - {name: Landwehr, side: Prussian, brigade: Second, strength: 560, line_move: 3, disorder_at: 1}
  - {name: 6-pounder battery, side: Prussian, arm: artillery, strength: 12, nb_range: 9, formation: deployed}

# With several divisions on a side, give each unit and general a division too.
generals:
  - {name: French division general, side: French, rank: division, nb_radius: 5}
  - {name: French light brigadier, side: French, rank: brigade, brigade: Light, nb_radius: 3}
  - {name: French line brigadier, side: French, rank: brigade, brigade: Line, nb_radius: 3}
  - {name: Prussian division general, side: Prussian, rank: division, nb_radius: 4}
  - {name: Prussian first brigadier, side: Prussian, rank: brigade, brigade: First, nb_radius: 3}
  - {name: Prussian second brigadier, side: Prussian, rank: brigade, brigade: Second, nb_radius: 2}

# Fired with the house dice when you run the ruleset with no command. Leave these out of your own.
trial_shots:
  - {firer: Foot battery, target: Landwehr, nb_distance: 7}
  - {firer: 1/9th Light, target: Landwehr, nb_distance: 3}
  - {firer: Silesian Rifles, target: Foot battery, nb_distance: 4.5, cavalry_near: yes}
  - {firer: Landwehr, target: 1/45th Line, nb_distance: 0.2}
