/* The string functions that need no tuning on any CPU. */
#include <stdint.h>
#include <string.h>

void *memmove(void *to, const void *from, size_t bytes)
{
    uint8_t *out = to;
    const uint8_t *in = from;

    if ((uintptr_t)to < (uintptr_t)from)
        while (bytes--)
            *out++ = *in++;
    else
        while (bytes--)
            out[bytes] = in[bytes];
    return to;
}

int memcmp(const void *a, const void *b, size_t bytes)
{
    for (const uint8_t *x = a, *y = b; bytes--; x++, y++)
        if (*x != *y)
            return *x - *y;
    return 0;
}
