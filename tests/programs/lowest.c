/* Plays the lowest possible code of PEGS x COLOURS, once. It never flushes its output. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int pegs, colours;

static void spell(int number, char *code) {
    code[pegs] = 0;
    for (int i = pegs - 1; i >= 0; i--, number /= colours) code[i] = '1' + number % colours;
}

static int score(const char *guess, const char *secret) {
    int exact = 0, common = 0, left[10] = {0};
    for (int i = 0; i < pegs; i++) exact += guess[i] == secret[i], left[secret[i] - '0']++;
    for (int i = 0; i < pegs; i++) common += left[guess[i] - '0']-- > 0;
    return 10 * exact + common - exact;
}

int main(int argc, char **argv) {
    char guesses[20][10], code[10];
    int answers[20], rows = 0, size = 1;
    pegs = argc > 2 ? atoi(argv[1]) : 4, colours = argc > 2 ? atoi(argv[2]) : 6;
    for (int i = 0; i < pegs; i++) size *= colours;
    spell(size - 1, code);
    printf("Think of a code, such as %s\n", code);
    for (int number = 0; number < size; number++) {
        int row = 0;
        spell(number, code);
        while (row < rows && score(guesses[row], code) == answers[row]) row++;
        if (row < rows) continue;
        printf("Guess %d: %s\nYour answer? ", rows + 1, code);
        if (scanf("%d", &answers[rows]) != 1) return 2;
        if (answers[rows] == 10 * pegs) return printf("Your code is %s\n", code), 0;
        strcpy(guesses[rows++], code);
    }
    puts("No code fits those answers.");
    return 1;
}
