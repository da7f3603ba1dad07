/* The Marvin MAC (Simplicio and others, 2009) over a 96-bit block cipher that offers the `sct`
 * hook. Not for new designs. Never share a key with LetterSoup. */
#ifndef MB_MARVIN_H
#define MB_MARVIN_H

#include "mb_marvin_sum.h"

typedef struct {
    mb_keyed_cipher keyed;
    uint8_t seed[MB_MARVIN_BLOCK_BYTES];
    mb_marvin_sum sum;
} mb_marvin;

/* Derives the seed, which depends on the key alone, and starts the first message. */
mb_status mb_marvin_init(mb_marvin *marvin, const mb_cipher *with_sct, const void *key);

/* Adds the next piece, of any length. */
mb_status mb_marvin_update(mb_marvin *marvin, const uint8_t *in, size_t bytes);

/* End the message and start the next. The tag has 1 to 12 bytes, and a short tag is not a prefix of
 * a long one. mb_marvin_verify() returns MB_BAD_TAG if `tag` is not the message's. */
mb_status mb_marvin_final(mb_marvin *marvin, uint8_t *tag, size_t tag_bytes);
mb_status mb_marvin_verify(mb_marvin *marvin, const uint8_t *tag, size_t tag_bytes);

/* In selftest/. */
mb_status mb_curupira2_marvin_selftest(void);

#endif
