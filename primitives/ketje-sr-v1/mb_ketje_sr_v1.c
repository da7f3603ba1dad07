/* The MonkeyWrap mode over MonkeyDuplex, for whole bytes. */
#include "mb_ketje_sr_v1.h"

#include "../common/mb_words.h"

#include <string.h>

#define STATE_BYTES 50
#define RHO 4 /* bytes in a block */

enum { START_ROUNDS = 12, STEP_ROUNDS = 1, STRIDE_ROUNDS = 6 };

/* The frame bits that follow a block, with the first bit of padding. */
enum {
    MORE_AD = 0x04,
    LAST_AD = 0x06,
    MORE_MESSAGE = 0x07,
    LAST_MESSAGE = 0x05,
    MORE_TAG = 0x02,
};

typedef enum { ENCRYPT, DECRYPT } direction;

static uint8_t get_byte(const mb_ketje_sr_v1 *ketje, size_t position)
{
    const uint16_t lane = ketje->lanes[position / 2];
    return (uint8_t)(position % 2 ? lane >> 8 : lane);
}

static void add_byte(mb_ketje_sr_v1 *ketje, size_t position, unsigned byte)
{
    ketje->lanes[position / 2] ^= (uint16_t)(position % 2 ? byte << 8 : byte);
}

/* Frames and pads a block of `bytes` bytes that is already in the state, and permutes. */
static void end_block(mb_ketje_sr_v1 *ketje, size_t bytes, unsigned frame)
{
    add_byte(ketje, bytes, frame);
    add_byte(ketje, RHO, 0x08);
    mb_keccak400_permute(ketje->lanes, frame == LAST_MESSAGE ? STRIDE_ROUNDS : STEP_ROUNDS);
}

mb_status mb_ketje_sr_v1_init(mb_ketje_sr_v1 *ketje, const uint8_t *key, size_t key_bytes,
                              const uint8_t *nonce, size_t nonce_bytes)
{
    const size_t limit = MB_KETJE_SR_V1_MAX_KEY_AND_NONCE_BYTES;
    size_t at = 0;

    if (key_bytes < MB_KETJE_SR_V1_MIN_KEY_BYTES || key_bytes > limit ||
        nonce_bytes > limit - key_bytes)
        return MB_BAD_SIZE;
    memset(ketje->lanes, 0, sizeof ketje->lanes);
    add_byte(ketje, at++, (unsigned)key_bytes + 2);
    for (size_t i = 0; i < key_bytes; i++)
        add_byte(ketje, at++, key[i]);
    add_byte(ketje, at++, 0x01);
    for (size_t i = 0; i < nonce_bytes; i++)
        add_byte(ketje, at++, nonce[i]);
    add_byte(ketje, at, 0x01);
    add_byte(ketje, STATE_BYTES - 1, 0x80);
    mb_keccak400_permute(ketje->lanes, START_ROUNDS);
    ketje->is_started = 1;
    return MB_OK;
}

/* Everything but the tag. An empty string is one empty block; no other string ends in one. */
static mb_status wrap(mb_ketje_sr_v1 *ketje, direction way, const uint8_t *ad, size_t ad_bytes,
                      uint8_t *out, const uint8_t *in, size_t bytes, size_t tag_bytes)
{
    if (!ketje->is_started)
        return MB_BAD_STATE;
    if (tag_bytes < 1)
        return MB_BAD_SIZE;
    do {
        const size_t piece = mb_min(ad_bytes, RHO);
        for (size_t i = 0; i < piece; i++)
            add_byte(ketje, i, *ad++);
        ad_bytes -= piece;
        end_block(ketje, piece, ad_bytes > 0 ? MORE_AD : LAST_AD);
    } while (ad_bytes > 0);
    do {
        const size_t piece = mb_min(bytes, RHO);
        for (size_t i = 0; i < piece; i++) {
            const uint8_t given = *in++, made = given ^ get_byte(ketje, i);
            add_byte(ketje, i, way == ENCRYPT ? given : made);
            *out++ = made;
        }
        bytes -= piece;
        end_block(ketje, piece, bytes > 0 ? MORE_MESSAGE : LAST_MESSAGE);
    } while (bytes > 0);
    return MB_OK;
}

/* Byte `i` of the tag. Call with i = 0, 1, 2, ... */
static uint8_t next_tag_byte(mb_ketje_sr_v1 *ketje, size_t i)
{
    if (i > 0 && i % RHO == 0)
        end_block(ketje, 0, MORE_TAG);
    return get_byte(ketje, i % RHO);
}

mb_status mb_ketje_sr_v1_encrypt(mb_ketje_sr_v1 *ketje, const uint8_t *ad, size_t ad_bytes,
                                 uint8_t *out, const uint8_t *in, size_t bytes, uint8_t *tag,
                                 size_t tag_bytes)
{
    MB_TRY(wrap(ketje, ENCRYPT, ad, ad_bytes, out, in, bytes, tag_bytes));
    for (size_t i = 0; i < tag_bytes; i++)
        tag[i] = next_tag_byte(ketje, i);
    return MB_OK;
}

mb_status mb_ketje_sr_v1_decrypt(mb_ketje_sr_v1 *ketje, const uint8_t *ad, size_t ad_bytes,
                                 uint8_t *out, const uint8_t *in, size_t bytes, const uint8_t *tag,
                                 size_t tag_bytes)
{
    int equal = 1;

    MB_TRY(wrap(ketje, DECRYPT, ad, ad_bytes, out, in, bytes, tag_bytes));
    /* A tag may be of any length, so it is compared as it is made. */
    for (size_t i = 0; i < tag_bytes; i++) {
        const uint8_t computed = next_tag_byte(ketje, i);
        equal &= mb_equal(&computed, tag + i, 1);
    }
    if (equal)
        return MB_OK;
    mb_wipe(ketje, sizeof *ketje);
    return mb_wipe_on_failure(MB_BAD_TAG, out, bytes);
}
