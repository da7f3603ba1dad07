/* The accumulator that Marvin and LetterSoup share. From a seed Z and blocks X_1 ... X_m, the last
 * filled with zeros:
 *
 *     Z + TAGLEN(t) + LEN(X) + SCT(X_1 + O_1) + ... + SCT(X_m + O_m),   O_i = Z * x^(8i)
 */
#ifndef MB_MARVIN_SUM_H
#define MB_MARVIN_SUM_H

#include "../common/mb_cipher.h"

#define MB_MARVIN_BLOCK_BYTES 12

typedef struct {
    uint8_t total[MB_MARVIN_BLOCK_BYTES];
    uint8_t offset[MB_MARVIN_BLOCK_BYTES];
    uint8_t pending[MB_MARVIN_BLOCK_BYTES]; /* O_i plus as much of X_i as has come */
    size_t pending_bytes;
    uint64_t message_bytes;
} mb_marvin_sum;

/* MB_UNSUPPORTED unless the cipher encrypts 96-bit blocks and has the `sct` hook. */
mb_status mb_marvin_bind(mb_keyed_cipher *keyed, const mb_cipher *cipher, const void *key);

void mb_marvin_sum_start(mb_marvin_sum *sum, const uint8_t *seed);
void mb_marvin_sum_add(mb_marvin_sum *sum, const mb_cipher *cipher, const uint8_t *in,
                       size_t bytes);
void mb_marvin_sum_end(mb_marvin_sum *sum, const mb_cipher *cipher, uint8_t *out, size_t tag_bytes);

#endif
