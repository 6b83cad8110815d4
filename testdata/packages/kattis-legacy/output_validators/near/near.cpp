#include <cstdio>
#include <cstdlib>

#include "near.h"

int main(int, char **argv) {
    long expected, actual;
    if (fscanf(fopen(argv[2], "r"), "%ld", &expected) != 1) return 1;
    return scanf("%ld", &actual) == 1 && is_near(expected, actual, atol(argv[4])) ? 42 : 43;
}
