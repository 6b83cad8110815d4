#include "testlib.h"

int main() {
    if (scanf("%*d %*d%*c") == EOF) quit(3, "FAIL empty");
}
