in_base: 5
armies: [Green]
