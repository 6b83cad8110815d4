inline bool is_near(long a, long b, long slack) { return a - b <= slack && b - a <= slack; }
