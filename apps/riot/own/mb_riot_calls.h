/* RIOT's cipher_t and its modes, called as the harness expects. Define MB_CIPHER as a cipher_id_t
 * first, or leave it undefined for motebench's expanded keys. */
#include "../../../primitives/common/mb_aead.h"
#include "crypto/modes/ccm.h"
#include "crypto/modes/ecb.h"
#include "mb_riot_cipher.h"

#include <string.h>

typedef struct {
    cipher_t cipher;
#ifndef MB_CIPHER
    mb_cipher_keys keys;
#endif
} own_cipher;

static inline mb_status own_init(own_cipher *own, const uint8_t *key, size_t key_bytes)
{
#ifdef MB_CIPHER
    const int result = cipher_init(&own->cipher, MB_CIPHER, key, key_bytes);
#else
    const int result = mb_cipher_init_expanded(&own->cipher, &own->keys, key, key_bytes);
#endif
    return result == CIPHER_INIT_SUCCESS ? MB_OK : MB_BAD_SIZE;
}

static inline mb_status own_status(int result)
{
    return result >= 0 ? MB_OK : result == CCM_ERR_INVALID_CBC_MAC ? MB_BAD_TAG : MB_BAD_SIZE;
}

/* RIOT keeps the tag straight after the ciphertext, and so does the harness for these calls. */
static inline mb_status own_ccm_seal(const own_cipher *own, const mb_aead_params *p, uint8_t *out,
                                     const uint8_t *in, size_t bytes)
{
    return own_status(cipher_encrypt_ccm(&own->cipher, p->ad, p->ad_bytes, p->tag_bytes,
                                         15 - p->nonce_bytes, p->nonce, p->nonce_bytes, in, bytes,
                                         out));
}

static inline mb_status own_ccm_open(const own_cipher *own, const mb_aead_params *p, uint8_t *out,
                                     const uint8_t *in, size_t bytes)
{
    return own_status(cipher_decrypt_ccm(&own->cipher, p->ad, p->ad_bytes, p->tag_bytes,
                                         15 - p->nonce_bytes, p->nonce, p->nonce_bytes, in,
                                         bytes + p->tag_bytes, out));
}
