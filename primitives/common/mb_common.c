#include "mb_common.h"

int mb_equal(const uint8_t *a, const uint8_t *b, size_t bytes)
{
    /* volatile, so that the compiler cannot leave the loop once a difference is certain. */
    volatile uint8_t difference = 0;
    for (size_t i = 0; i < bytes; i++)
        difference |= a[i] ^ b[i];
    return (int)((difference - 1u) >> 8 & 1u);
}

mb_status mb_check_tag(uint8_t *computed, const uint8_t *received, size_t bytes)
{
    const int equal = mb_equal(computed, received, bytes);
    mb_wipe(computed, bytes);
    return equal ? MB_OK : MB_BAD_TAG;
}

void mb_wipe(void *memory, size_t bytes)
{
    volatile uint8_t *byte = memory;
    while (bytes--)
        *byte++ = 0;
}

mb_status mb_wipe_on_failure(mb_status status, uint8_t *out, size_t bytes)
{
    if (status != MB_OK)
        mb_wipe(out, bytes);
    return status;
}

void mb_xor(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t bytes)
{
    while (bytes--)
        *out++ = *a++ ^ *b++;
}
