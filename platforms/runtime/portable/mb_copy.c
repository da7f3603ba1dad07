/* memcpy and memset as plain loops, which compilers vectorise on the CPUs that use this file. */
#include <stdint.h>
#include <string.h>

void *(memcpy)(void *to, const void *from, size_t bytes)
{
    uint8_t *restrict out = to;
    const uint8_t *restrict in = from;

    while (bytes--)
        *out++ = *in++;
    return to;
}

void *(memset)(void *to, int value, size_t bytes)
{
    for (uint8_t *out = to; bytes--;)
        *out++ = (uint8_t)value;
    return to;
}
