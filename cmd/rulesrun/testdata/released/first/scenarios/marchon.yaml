# An invented battle of spring 1813. Copy this file to field your own armies.
title: A meeting in Saxony, 1813

armies:
  - name: French
    strongholds: [Kaja village]
    entry_points: [Weimar road, Naumburg road, Leipzig road]
    commander: good
  - name: Allies
    strongholds: [Windmill ridge]
    entry_points: [Zwenkau road, Pegau road, Zeitz road]

groups:
  - {name: III Corps, army: French, role: centre, number: 3}
  - {name: VII Corps, army: French, role: centre, number: 7}
  - {name: XI Corps, army: French, role: centre, number: 11}
  - {name: I Cavalry Corps, army: French, role: flank, number: 1}
  - {name: II Cavalry Corps, army: French, role: flank, number: 2}
  - {name: Imperial Guard, army: French, role: reserve}
  - {name: I Corps, army: Allies, role: centre, number: 1}
  - {name: II Corps, army: Allies, role: centre, number: 2}
  - {name: III Corps, army: Allies, role: centre, number: 3}
  - {name: Reserve Cavalry, army: Allies, role: flank}
  - {name: Russian Guard, army: Allies, role: reserve}

# List each group's main body first. Leave units out to move whole groups.
units:
  - {name: 8th Division, group: French/III Corps}
  - {name: 9th Division, group: French/III Corps}
  - {name: III Corps Hussars, group: French/III Corps, arm: cavalry}
  - {name: 24th Division, group: VII Corps}
  - {name: Saxon Jäger, group: VII Corps, arm: light infantry}
  - {name: 31st Division, group: XI Corps}
  - {name: 35th Division, group: XI Corps}
  - {name: 1st Cuirassiers, group: I Cavalry Corps, arm: cavalry}
  - {name: 3rd Light Cavalry, group: I Cavalry Corps, arm: cavalry}
  - {name: 2nd Cuirassiers, group: II Cavalry Corps, arm: cavalry}
  - {name: Old Guard, group: Imperial Guard}
  - {name: Guard Artillery, group: Imperial Guard, arm: artillery}
  - {name: Guard Cavalry, group: Imperial Guard, arm: cavalry}
  - {name: Brandenburg Brigade, group: I Corps}
  - {name: Silesian Brigade, group: I Corps}
  - {name: Silesian Rifles, group: I Corps, arm: light infantry}
  - {name: East Prussian Brigade, group: II Corps}
  - {name: Life Hussars, group: II Corps, arm: cavalry}
  - {name: 3rd Russian Division, group: Allies/III Corps}
  - {name: 4th Russian Division, group: Allies/III Corps}
  - {name: Prussian Cuirassiers, group: Reserve Cavalry, arm: cavalry}
  - {name: Don Cossacks, group: Reserve Cavalry, arm: cavalry}
  - {name: Guard Infantry, group: Russian Guard}
  - {name: Grenadier Division, group: Russian Guard}
