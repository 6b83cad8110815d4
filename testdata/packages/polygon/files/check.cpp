#include "testlib.h"

int main(int argc, char **argv) {
    registerTestlibCmd(argc, argv);
    long expected, actual;
    if (fscanf(ans, "%ld", &expected) != 1) quit(3, "FAIL no answer");
    if (fscanf(ouf, "%ld", &actual) != 1 || actual != expected) quit(1, "wrong answer");
    quit(0, "ok");
}
