checker_type: syzoj
checker: spj.cpp
