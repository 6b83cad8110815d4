
// Added on export: Kattis's protocol round this program's own. It runs before main, which then finds
// its arguments in the order that it expects.
#include <stdio.h>
#include <stdlib.h>

static void kattis_exit(int status, void *) {
    fflush(NULL);
    bool is_wrong = !KATTIS_FROM_TESTLIB || status == 1 || status == 2 || status == 4 || status == 8;
    _Exit(status == 0 ? 42 : is_wrong ? 43 : 1);
}

__attribute__((constructor(101))) static void kattis_start(int argc, char **argv) {
    static char output[4096], message[4096], block[1 << 16];
    if (argc < 4) _Exit(1);
    snprintf(output, sizeof output, "%s/output.txt", argv[3]);
    snprintf(message, sizeof message, "%s/judgemessage.txt", argv[3]);
    FILE *copy = fopen(output, "wb");
    if (!copy || !freopen(message, "w", stderr)) _Exit(1);
    for (size_t count; !KATTIS_INTERACTIVE && (count = fread(block, 1, sizeof block, stdin)) > 0;) {
        fwrite(block, 1, count, copy);
    }
    if (fclose(copy) != 0) _Exit(1);
    argv[3] = KATTIS_FROM_TESTLIB ? argv[2] : output;
    argv[2] = KATTIS_FROM_TESTLIB ? output : argv[2];
    on_exit(kattis_exit, NULL);
}
