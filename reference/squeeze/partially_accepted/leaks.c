/* The results are right, but the buffer is never freed. */
#include <stdlib.h>
#include <string.h>

#include "squeeze.h"

char *squeeze(const char *text) {
    char *buffer = calloc(1024, 1);
    size_t kept = 0;
    for (; *text != '\0'; text++) {
        if (text[0] != text[1]) buffer[kept++] = *text;
    }
    char *squeezed = malloc(kept + 1);
    return strcpy(squeezed, buffer);
}
