/* Runs one known answer, for the self-test of each cipher. */
#ifndef MB_CTR_CHECK_H
#define MB_CTR_CHECK_H

#include "../../common/mb_selftest.h"
#include "../mb_ctr.h"

static inline mb_status mb_ctr_check(const mb_keyed_cipher *forward, const mb_known_answer *known)
{
    uint8_t text[MB_KNOWN_MAX_BYTES];
    mb_ctr ctr;

    MB_TRY(mb_ctr_start(&ctr, forward->cipher, forward->key, known->params.nonce,
                        known->params.nonce_bytes));
    MB_TRY(mb_ctr_crypt(&ctr, text, known->plaintext, known->bytes));
    return mb_expect(text, known->ciphertext, known->bytes);
}

#endif
