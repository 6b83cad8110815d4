max_score: 30
require_pass: [sample]
