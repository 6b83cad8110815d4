// A checker in testlib's protocol: `checker INPUT OUTPUT ANSWER`. It compares tokens.
#include <fstream>
#include <iostream>
#include <string>

int main(int, char **argv) {
    std::ifstream output(argv[2]), answer(argv[3]);
    std::string found, due;
    while (answer >> due) {
        if (!(output >> found) || found != due) return std::cerr << "wrong answer tokens differ\n", 1;
    }
    if (output >> found) return std::cerr << "wrong answer too many tokens\n", 1;
    std::cerr << "ok\n";
}
