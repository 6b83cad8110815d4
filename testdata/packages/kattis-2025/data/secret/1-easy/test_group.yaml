max_score: {{easy}}
score_aggregation: sum
