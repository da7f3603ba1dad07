/* For the self-tests that each primitive exports. */
#ifndef MB_SELFTEST_H
#define MB_SELFTEST_H

#include "mb_aead.h"
#include "mb_cipher.h"

#define MB_KNOWN_MAX_BYTES 32

/* One message and what it becomes. Fields that do not apply stay zero. */
typedef struct {
    mb_aead_params params; /* `nonce` is also the IV of CBC and CTR */
    const uint8_t *plaintext;
    const uint8_t *ciphertext;
    size_t bytes; /* at most MB_KNOWN_MAX_BYTES */
    const uint8_t *tag;
} mb_known_answer;

static inline mb_status mb_expect(const uint8_t *actual, const uint8_t *expected, size_t bytes)
{
    return mb_equal(actual, expected, bytes) ? MB_OK : MB_SELFTEST_FAILED;
}

/* Compares the result of an authenticated encryption. */
static inline mb_status mb_expect_sealed(const uint8_t *text, const uint8_t *tag,
                                         const mb_known_answer *known)
{
    MB_TRY(mb_expect(text, known->ciphertext, known->bytes));
    return mb_expect(tag, known->tag, known->params.tag_bytes);
}

/* Compares the result of an authenticated decryption. */
static inline mb_status mb_expect_opened(mb_status status, const uint8_t *text,
                                         const mb_known_answer *known)
{
    return status == MB_OK ? mb_expect(text, known->plaintext, known->bytes) : MB_SELFTEST_FAILED;
}

/* For the status of an operation that was given an altered tag. */
static inline mb_status mb_expect_refusal(mb_status status)
{
    return status == MB_BAD_TAG ? MB_OK : MB_SELFTEST_FAILED;
}

#endif
