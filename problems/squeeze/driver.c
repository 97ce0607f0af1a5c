/* Prints what squeeze makes of each line, in brackets so that blanks can be seen. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "squeeze.h"

int main(void) {
    char line[1024];
    while (fgets(line, sizeof line, stdin) != NULL) {
        line[strcspn(line, "\n")] = '\0';
        char *squeezed = squeeze(line);
        printf("[%s]\n", squeezed);
        free(squeezed);
    }
    return 0;
}
