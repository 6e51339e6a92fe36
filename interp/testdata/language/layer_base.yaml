in_sample: 2
in_variant: 2
armies: [Blue, Red]
