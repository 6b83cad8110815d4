grading: custom
