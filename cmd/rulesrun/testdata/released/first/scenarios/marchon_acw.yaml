# An invented battle. Each group is a brigade, and each unit a regiment or a battery.
title: A crossroads in Virginia, 1863

armies:
  - name: Union
    strongholds: [Stone wall]
    entry_points: [Turnpike, Plank road, Ford road]
  - name: Confederate
    strongholds: [Railroad cut]
    entry_points: [Mill road, Church road]
    commander: good

groups:
  - {name: Ohio Brigade, army: Union, role: centre, number: 1}
  - {name: Maine Brigade, army: Union, role: centre, number: 2}
  - {name: New York Brigade, army: Union, role: centre, number: 3}
  - {name: Michigan Cavalry, army: Union, role: flank}
  - {name: Regular Brigade, army: Union, role: reserve}
  - {name: Georgia Brigade, army: Confederate, role: centre, number: 1}
  - {name: Alabama Brigade, army: Confederate, role: centre, number: 2}
  - {name: Carolina Brigade, army: Confederate, role: centre, number: 3}
  - {name: Virginia Cavalry, army: Confederate, role: flank}
  - {name: Texas Brigade, army: Confederate, role: reserve}

units:
  - {name: 4th Ohio, group: Ohio Brigade}
  - {name: 8th Ohio, group: Ohio Brigade}
  - {name: 5th Maine, group: Maine Brigade}
  - {name: US Sharpshooters, group: Maine Brigade, arm: sharpshooters}
  - {name: 44th New York, group: New York Brigade}
  - {name: New York Battery, group: New York Brigade, arm: artillery}
  - {name: 1st Michigan, group: Michigan Cavalry, arm: cavalry}
  - {name: 2nd US Infantry, group: Regular Brigade}
  - {name: 13th Georgia, group: Georgia Brigade}
  - {name: Georgia Rifles, group: Georgia Brigade, arm: sharpshooters}
  - {name: 5th Alabama, group: Alabama Brigade}
  - {name: 26th North Carolina, group: Carolina Brigade}
  - {name: 1st Virginia, group: Virginia Cavalry, arm: cavalry}
  - {name: 4th Texas, group: Texas Brigade}
