/* Runs one known answer in both directions, for the self-test of each cipher. */
#ifndef MB_ECB_CHECK_H
#define MB_ECB_CHECK_H

#include "../../common/mb_selftest.h"
#include "../mb_ecb.h"

static inline mb_status mb_ecb_check(const mb_keyed_cipher *forward, const mb_keyed_cipher *inverse,
                                     const mb_known_answer *known)
{
    uint8_t text[MB_KNOWN_MAX_BYTES];

    MB_TRY(mb_ecb_encrypt(forward->cipher, forward->key, text, known->plaintext, known->bytes));
    MB_TRY(mb_expect(text, known->ciphertext, known->bytes));
    MB_TRY(mb_ecb_decrypt(inverse->cipher, inverse->key, text, text, known->bytes));
    return mb_expect(text, known->plaintext, known->bytes);
}

#endif
