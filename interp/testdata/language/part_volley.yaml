far: 6
units:
  - {name: Guards}
  - {name: Militia, quality: raw}
