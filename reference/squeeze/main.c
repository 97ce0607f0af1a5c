#include <stdlib.h>

#include "squeeze.h"

char *squeeze(const char *text) {
    size_t length = 0;
    while (text[length] != '\0') length++;

    char *squeezed = malloc(length + 1);
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != text[i + 1]) squeezed[kept++] = text[i];
    }
    squeezed[kept] = '\0';
    return squeezed;
}
