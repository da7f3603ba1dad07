/* Runs one known answer in both directions, for the self-test of each cipher. */
#ifndef MB_OCB3_CHECK_H
#define MB_OCB3_CHECK_H

#include "../../common/mb_selftest.h"
#include "../mb_ocb3.h"

static inline mb_status mb_ocb3_check(const mb_keyed_cipher *forward,
                                      const mb_keyed_cipher *inverse, const mb_known_answer *known)
{
    uint8_t text[MB_KNOWN_MAX_BYTES], tag[MB_MAX_BLOCK_BYTES];
    mb_ocb3 mode;

    MB_TRY(mb_ocb3_init(&mode, forward->cipher, forward->key));
    MB_TRY(mb_ocb3_allow_decryption(&mode, inverse->cipher, inverse->key));
    MB_TRY(mb_ocb3_encrypt(&mode, &known->params, text, tag, known->plaintext, known->bytes));
    MB_TRY(mb_expect_sealed(text, tag, known));
    MB_TRY(mb_expect_opened(mb_ocb3_decrypt(&mode, &known->params, text, tag, text, known->bytes),
                            text, known));
    tag[0] ^= 1;
    return mb_expect_refusal(
        mb_ocb3_decrypt(&mode, &known->params, text, tag, known->ciphertext, known->bytes));
}

#endif
