# An invented action of 1863. Copy this file and its sheet to field your own troops.
title: Harlan's Ford, 1863
attacker: Union

units:
  from: club_night.csv
  columns:
    Regiment: name
    Brigade: column, group, division
    Side: army, side, corps
    Type: arm
  words:
    Cavalry: light cavalry
    Green: raw
