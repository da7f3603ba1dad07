/* The sponge (FIPS 202, section 4), with the padding pad10*1. */
#include "mb_keccak256.h"

#include "../common/mb_words.h"

#include <string.h>

#define RATE MB_KECCAK256_RATE_BYTES

mb_status mb_keccak256_init(mb_keccak256 *hash)
{
    memset(hash, 0, sizeof *hash);
    return MB_OK;
}

mb_status mb_keccak256_update(mb_keccak256 *hash, const uint8_t *in, size_t bytes)
{
    while (bytes > 0) {
        const size_t piece = mb_min(bytes, RATE - hash->position);
        uint8_t *at = hash->state.bytes + hash->position;

        mb_xor(at, at, in, piece);
        in += piece;
        bytes -= piece;
        hash->position += piece;
        if (hash->position == RATE) {
            mb_keccak1600_permute(&hash->state);
            hash->position = 0;
        }
    }
    return MB_OK;
}

mb_status mb_keccak256_final_padded(mb_keccak256 *hash, uint8_t digest[32], uint8_t padding)
{
    hash->state.bytes[hash->position] ^= padding;
    hash->state.bytes[RATE - 1] ^= 0x80;
    mb_keccak1600_permute(&hash->state);
    memcpy(digest, hash->state.bytes, MB_KECCAK256_DIGEST_BYTES);
    return MB_OK;
}

mb_status mb_keccak256_final(mb_keccak256 *hash, uint8_t digest[32])
{
    return mb_keccak256_final_padded(hash, digest, 0x01);
}
