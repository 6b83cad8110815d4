// A sample submission: its global y1 clashes with a function in <cmath>.
#include <cmath>
#include <iostream>

int x1, y1;

int main() { std::cin >> x1 >> y1; }
