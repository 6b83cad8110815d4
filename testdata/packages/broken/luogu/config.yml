1.in:
  timelimit: 1000
