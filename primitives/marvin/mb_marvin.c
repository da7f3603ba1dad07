#include "mb_marvin.h"

#include <string.h>

#define BLOCK MB_MARVIN_BLOCK_BYTES

mb_status mb_marvin_init(mb_marvin *marvin, const mb_cipher *with_sct, const void *key)
{
    static const uint8_t c[BLOCK] = {[BLOCK - 1] = 0x2a};

    MB_TRY(mb_marvin_bind(&marvin->keyed, with_sct, key));
    MB_TRY(mb_encrypt_block(&marvin->keyed, marvin->seed, c));
    marvin->seed[BLOCK - 1] ^= c[BLOCK - 1];
    mb_marvin_sum_start(&marvin->sum, marvin->seed);
    return MB_OK;
}

mb_status mb_marvin_update(mb_marvin *marvin, const uint8_t *in, size_t bytes)
{
    mb_marvin_sum_add(&marvin->sum, marvin->keyed.cipher, in, bytes);
    return MB_OK;
}

mb_status mb_marvin_final(mb_marvin *marvin, uint8_t *tag, size_t tag_bytes)
{
    uint8_t block[BLOCK];

    if (tag_bytes < 1 || tag_bytes > BLOCK)
        return MB_BAD_SIZE;
    mb_marvin_sum_end(&marvin->sum, marvin->keyed.cipher, block, tag_bytes);
    mb_marvin_sum_start(&marvin->sum, marvin->seed);
    MB_TRY(mb_encrypt_block(&marvin->keyed, block, block));
    memcpy(tag, block, tag_bytes);
    return MB_OK;
}

mb_status mb_marvin_verify(mb_marvin *marvin, const uint8_t *tag, size_t tag_bytes)
{
    uint8_t computed[BLOCK];

    MB_TRY(mb_marvin_final(marvin, computed, tag_bytes));
    return mb_check_tag(computed, tag, tag_bytes);
}
