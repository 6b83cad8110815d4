{
 "contestTitle": "Sample",
 "tasks": [
  {
   "problemTitle": "Sum",
   "sourceFileName": "sum",
   "inputFileName": "sum.in",
   "outputFileName": "sum.out",
   "standardInputCheck": true,
   "standardOutputCheck": true,
   "taskType": 0,
   "comparisonMode": 4,
   "testCases": [
    {
     "fullScore": 20,
     "timeLimit": 2000,
     "memoryLimit": 128,
     "inputFiles": [
      "sum\\SUM1.in"
     ],
     "outputFiles": [
      "sum/sum1.out"
     ]
    },
    {
     "fullScore": 50,
     "timeLimit": 2000,
     "memoryLimit": 128,
     "inputFiles": [
      "sum\\SUM1.in",
      "sum\\SUM2.in"
     ],
     "outputFiles": [
      "sum/sum1.out",
      "sum/sum2.out"
     ]
    },
    {
     "fullScore": 30,
     "timeLimit": 2000,
     "memoryLimit": 128,
     "inputFiles": [
      "sum\\SUM3.in",
      "2_lemon_SUbtaskDEPENDENCE_fLAg"
     ],
     "outputFiles": [
      "sum/sum3.out"
     ]
    }
   ],
   "specialJudge": "sum/judge.exe"
  },
  {
   "problemTitle": "Filed",
   "sourceFileName": "filed",
   "inputFileName": "filed.in",
   "outputFileName": "filed.out",
   "standardInputCheck": false,
   "standardOutputCheck": false,
   "taskType": 0,
   "comparisonMode": 1,
   "testCases": [
    {
     "fullScore": 40,
     "timeLimit": 2000,
     "memoryLimit": 128,
     "inputFiles": [
      "sum\\SUM1.in"
     ],
     "outputFiles": [
      "sum/sum1.out"
     ]
    },
    {
     "fullScore": 60,
     "timeLimit": 2000,
     "memoryLimit": 128,
     "inputFiles": [
      "sum\\SUM2.in"
     ],
     "outputFiles": [
      "sum/sum2.out"
     ]
    }
   ]
  }
 ]
}
