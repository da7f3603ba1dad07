/* Runs one known answer in both directions, for the self-test of each cipher. */
#ifndef MB_CBC_CHECK_H
#define MB_CBC_CHECK_H

#include "../../common/mb_selftest.h"
#include "../mb_cbc.h"

static inline mb_status mb_cbc_check(const mb_keyed_cipher *forward, const mb_keyed_cipher *inverse,
                                     const mb_known_answer *known)
{
    uint8_t text[MB_KNOWN_MAX_BYTES];

    MB_TRY(mb_cbc_encrypt(forward->cipher, forward->key, known->params.nonce,
                          known->params.nonce_bytes, text, known->plaintext, known->bytes));
    MB_TRY(mb_expect(text, known->ciphertext, known->bytes));
    MB_TRY(mb_cbc_decrypt(inverse->cipher, inverse->key, known->params.nonce,
                          known->params.nonce_bytes, text, text, known->bytes));
    return mb_expect(text, known->plaintext, known->bytes);
}

#endif
