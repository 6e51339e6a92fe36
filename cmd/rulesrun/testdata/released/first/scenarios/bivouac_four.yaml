# An invented game for four players, each with a small division. Nobody is on duty yet: each
# player runs plan, or is asked when the camps are pitched.
title: Four divisions in Tennessee, 1863

divisions:
  - {name: Rebel 1st Division, side: Rebs}
  - {name: Rebel 2nd Division, side: Rebs}
  - {name: Union 1st Division, side: Yanks}
  - {name: Union 2nd Division, side: Yanks}

brigades:
  - {name: Arkansas Brigade, division: Rebel 1st Division}
  - {name: Tennessee Brigade, division: Rebel 1st Division}
  - {name: Kentucky Brigade, division: Rebel 2nd Division}
  - {name: Florida Brigade, division: Rebel 2nd Division}
  - {name: Ohio Brigade, division: Union 1st Division}
  - {name: Indiana Brigade, division: Union 1st Division}
  - {name: Illinois Brigade, division: Union 2nd Division}
  - {name: Regular Brigade, division: Union 2nd Division}

units:
  - {name: 1st Arkansas, brigade: Arkansas Brigade, stands: 10}
  - {name: 1st Tennessee, brigade: Tennessee Brigade, stands: 8}
  - {name: 6th Tennessee, brigade: Tennessee Brigade, stands: 8}
  - {name: 4th Kentucky, brigade: Kentucky Brigade, stands: 10}
  - {name: 1st Florida, brigade: Florida Brigade, stands: 8}
  - {name: 4th Florida, brigade: Florida Brigade, stands: 8}
  - {name: 9th Ohio, brigade: Ohio Brigade, stands: 10}
  - {name: 10th Indiana, brigade: Indiana Brigade, stands: 8}
  - {name: 32nd Indiana, brigade: Indiana Brigade, stands: 8}
  - {name: 19th Illinois, brigade: Illinois Brigade, stands: 10}
  - {name: 15th US, brigade: Regular Brigade, stands: 8}
  - {name: 18th US, brigade: Regular Brigade, stands: 8}
