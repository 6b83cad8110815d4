{"contestTitle": "Sample", "tasks": []}
