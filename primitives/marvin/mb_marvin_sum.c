#include "mb_marvin_sum.h"

#include "../common/mb_gf.h"
#include "../common/mb_words.h"

#include <string.h>

#define BLOCK MB_MARVIN_BLOCK_BYTES

mb_status mb_marvin_bind(mb_keyed_cipher *keyed, const mb_cipher *cipher, const void *key)
{
    if (cipher->block_bytes != BLOCK || cipher->sct == NULL)
        return MB_UNSUPPORTED;
    return mb_bind_encryptor(keyed, cipher, key);
}

void mb_marvin_sum_start(mb_marvin_sum *sum, const uint8_t *seed)
{
    memcpy(sum->total, seed, BLOCK);
    memcpy(sum->offset, seed, BLOCK);
    sum->pending_bytes = 0;
    sum->message_bytes = 0;
}

static void add_pending(mb_marvin_sum *sum, const mb_cipher *cipher)
{
    cipher->sct(sum->pending);
    mb_xor(sum->total, sum->total, sum->pending, BLOCK);
    sum->pending_bytes = 0;
}

void mb_marvin_sum_add(mb_marvin_sum *sum, const mb_cipher *cipher, const uint8_t *in, size_t bytes)
{
    sum->message_bytes += bytes;
    while (bytes > 0) {
        const size_t piece = mb_min(bytes, BLOCK - sum->pending_bytes);
        uint8_t *at = sum->pending + sum->pending_bytes;

        if (sum->pending_bytes == 0) {
            mb_gf96_times_x8(sum->offset);
            memcpy(sum->pending, sum->offset, BLOCK);
        }
        mb_xor(at, at, in, piece);
        in += piece;
        bytes -= piece;
        sum->pending_bytes += piece;
        if (sum->pending_bytes == BLOCK)
            add_pending(sum, cipher);
    }
}

/* The only non-zero byte of TAGLEN(t): the digits of 96 - 8t, then a 1, against the left edge. */
static uint8_t tag_length_byte(size_t tag_bytes)
{
    uint8_t digits = (uint8_t)((BLOCK - tag_bytes) * 8 << 1 | 1);
    while (digits < 0x80)
        digits = (uint8_t)(digits << 1);
    return digits;
}

void mb_marvin_sum_end(mb_marvin_sum *sum, const mb_cipher *cipher, uint8_t *out, size_t tag_bytes)
{
    uint8_t lengths[BLOCK] = {0};

    if (sum->pending_bytes > 0)
        add_pending(sum, cipher);
    lengths[0] = tag_length_byte(tag_bytes);
    mb_store64_be(lengths + BLOCK - 8, sum->message_bytes * 8);
    mb_xor(out, sum->total, lengths, BLOCK);
}
