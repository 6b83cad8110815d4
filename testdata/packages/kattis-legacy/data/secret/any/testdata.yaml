on_reject: break
grader_flags: min
accept_score: 70
