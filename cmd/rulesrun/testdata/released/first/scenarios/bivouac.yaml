# An invented meeting of 1863. Each side has the author's 50 stands of infantry, 8 of cavalry
# and 4 guns. Copy this file to field your own divisions.
title: A ridge in Virginia, 1863

divisions:
  - {name: Rebel Division, side: Rebs, dummies: 2, sites: [Headquarters, Field kitchen]}
  - {name: Union Division, side: Yanks, dummies: 1}

# To keep them secret, leave out dummies, on_duty and orders, and let each player run plan.
brigades:
  - {name: Texas Brigade, division: Rebel Division, on_duty: yes, orders: Attack the nearest camp}
  - {name: Georgia Brigade, division: Rebel Division}
  - {name: Alabama Brigade, division: Rebel Division}
  - {name: Rebel horse lines, division: Rebel Division, arm: cavalry}
  - {name: Rebel gun park, division: Rebel Division, arm: artillery}
  - {name: 1st Brigade, division: Union Division, on_duty: yes, formation: skirmish line}
  - {name: 2nd Brigade, division: Union Division}
  - {name: 3rd Brigade, division: Union Division}
  - {name: Union horse lines, division: Union Division, arm: cavalry}
  - {name: Union gun park, division: Union Division, arm: artillery}

units:
  - {name: 1st Texas, brigade: Texas Brigade, stands: 8}
  - {name: 4th Texas, brigade: Texas Brigade, stands: 8}
  - {name: 2nd Georgia, brigade: Georgia Brigade, stands: 9}
  - {name: 15th Georgia, brigade: Georgia Brigade, stands: 9}
  - {name: 4th Alabama, brigade: Alabama Brigade, stands: 8}
  - {name: 15th Alabama, brigade: Alabama Brigade, stands: 8}
  - {name: 1st Virginia Cavalry, brigade: Rebel horse lines, stands: 8}
  - {name: Rowan Artillery, brigade: Rebel gun park, stands: 4}
  - {name: 2nd Wisconsin, brigade: 1st Brigade, stands: 8}
  - {name: 19th Indiana, brigade: 1st Brigade, stands: 8}
  - {name: 69th New York, brigade: 2nd Brigade, stands: 9}
  - {name: 88th New York, brigade: 2nd Brigade, stands: 9}
  - {name: 20th Maine, brigade: 3rd Brigade, stands: 8}
  - {name: 16th Michigan, brigade: 3rd Brigade, stands: 8}
  - {name: 8th Illinois Cavalry, brigade: Union horse lines, stands: 8}
  - {name: Battery B, brigade: Union gun park, stands: 4}
