type: scoring
