armies:
  - {name: Red, tag: red}
  - {name: Blue, tag: blue}
units:
  - {name: hushred horse, army: Red, facing: Blue, plan: hushred plan}
  - {name: hushblue horse, army: Blue, facing: Red, plan: hushblue plan}
