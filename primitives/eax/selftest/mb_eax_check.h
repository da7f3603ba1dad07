/* Runs one known answer in both directions, for the self-test of each cipher. */
#ifndef MB_EAX_CHECK_H
#define MB_EAX_CHECK_H

#include "../../common/mb_selftest.h"
#include "../mb_eax.h"

static inline mb_status mb_eax_check(const mb_keyed_cipher *forward, const mb_known_answer *known)
{
    uint8_t text[MB_KNOWN_MAX_BYTES], tag[MB_MAX_BLOCK_BYTES];
    mb_eax mode;

    MB_TRY(mb_eax_init(&mode, forward->cipher, forward->key));
    MB_TRY(mb_eax_encrypt(&mode, &known->params, text, tag, known->plaintext, known->bytes));
    MB_TRY(mb_expect_sealed(text, tag, known));
    MB_TRY(mb_expect_opened(mb_eax_decrypt(&mode, &known->params, text, tag, text, known->bytes),
                            text, known));
    tag[0] ^= 1;
    return mb_expect_refusal(
        mb_eax_decrypt(&mode, &known->params, text, tag, known->ciphertext, known->bytes));
}

#endif
