sum1.in:
  timeLimit: 2000
  memoryLimit: 131072
  score: 60
  subtaskId: 1
sum2.out:
  timeLimit: 2000
  memoryLimit: 131072
  score: 60
  subtaskId: 1
sum3.in:
  timeLimit: 2000
  memoryLimit: 131072
  score: 40
  subtaskId: 2
