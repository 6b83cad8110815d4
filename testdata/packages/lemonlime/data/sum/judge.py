import sys
from pathlib import Path

output, answer, full, score = sys.argv[2:6]
is_right = Path(output).read_text().split() == Path(answer).read_text().split()
Path(score).write_text(full if is_right else "0")
