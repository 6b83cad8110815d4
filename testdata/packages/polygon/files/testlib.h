// A stand-in for the library, with just what these samples use.
#include <cstdio>
#include <cstdlib>

static FILE *ouf, *ans;
inline void registerTestlibCmd(int, char **argv) { ouf = fopen(argv[2], "r"), ans = fopen(argv[3], "r"); }
[[noreturn]] inline void quit(int status, const char *message) { fputs(message, stderr), exit(status); }
