/* Names are those of "The EAX Mode of Operation". */
#include "mb_eax.h"

#include "../common/mb_gf.h"
#include "../ctr/mb_ctr.h"

#include <string.h>

enum { TWEAK_NONCE, TWEAK_HEADER, TWEAK_CIPHERTEXT };

mb_status mb_eax_init(mb_eax *eax, const mb_cipher *encryptor, const void *key)
{
    const size_t n = encryptor->block_bytes;
    uint8_t l[MB_MAX_BLOCK_BYTES] = {0};

    if (!mb_gf_has_size(n))
        return MB_UNSUPPORTED;
    MB_TRY(mb_bind_encryptor(&eax->keyed, encryptor, key));
    MB_TRY(mb_encrypt_block(&eax->keyed, l, l));
    mb_gf_double(eax->whole_mask, l, n);
    mb_gf_double(eax->padded_mask, eax->whole_mask, n);
    return MB_OK;
}

/* OMAC of the block [tweak] followed by `data`. A block is encrypted only once more data is known
 * to follow, because the last one is masked first. */
static mb_status omac(const mb_eax *eax, uint8_t *mac, uint8_t tweak, const uint8_t *data,
                      size_t bytes)
{
    const size_t n = eax->keyed.cipher->block_bytes;
    size_t filled = n;

    memset(mac, 0, n);
    mac[n - 1] = tweak;
    for (; bytes > 0; data += filled, bytes -= filled) {
        MB_TRY(mb_encrypt_block(&eax->keyed, mac, mac));
        filled = bytes < n ? bytes : n;
        mb_xor(mac, mac, data, filled);
    }
    if (filled < n)
        mac[filled] ^= 0x80;
    mb_xor(mac, mac, filled < n ? eax->padded_mask : eax->whole_mask, n);
    return mb_encrypt_block(&eax->keyed, mac, mac);
}

/* Starts CTR at N = OMAC0(nonce), and begins the tag as N XOR OMAC1(header). */
static mb_status start(const mb_eax *eax, const mb_aead_params *params, mb_ctr *ctr, uint8_t *tag)
{
    const size_t n = eax->keyed.cipher->block_bytes;
    uint8_t nonce_mac[MB_MAX_BLOCK_BYTES];

    MB_TRY(omac(eax, nonce_mac, TWEAK_NONCE, params->nonce, params->nonce_bytes));
    MB_TRY(omac(eax, tag, TWEAK_HEADER, params->ad, params->ad_bytes));
    mb_xor(tag, tag, nonce_mac, n);
    return mb_ctr_start(ctr, eax->keyed.cipher, eax->keyed.key, nonce_mac, n);
}

static mb_status finish_tag(const mb_eax *eax, uint8_t *tag, const uint8_t *ciphertext,
                            size_t bytes)
{
    uint8_t mac[MB_MAX_BLOCK_BYTES];

    MB_TRY(omac(eax, mac, TWEAK_CIPHERTEXT, ciphertext, bytes));
    mb_xor(tag, tag, mac, eax->keyed.cipher->block_bytes);
    return MB_OK;
}

static mb_status check_sizes(const mb_eax *eax, const mb_aead_params *params)
{
    const size_t t = params->tag_bytes;
    return t >= 1 && t <= eax->keyed.cipher->block_bytes ? MB_OK : MB_BAD_SIZE;
}

mb_status mb_eax_encrypt(const mb_eax *eax, const mb_aead_params *params, uint8_t *out,
                         uint8_t *tag, const uint8_t *in, size_t bytes)
{
    uint8_t full_tag[MB_MAX_BLOCK_BYTES];
    mb_ctr ctr;

    MB_TRY(check_sizes(eax, params));
    mb_status status = start(eax, params, &ctr, full_tag);
    if (status == MB_OK)
        status = mb_ctr_crypt(&ctr, out, in, bytes);
    if (status == MB_OK)
        status = finish_tag(eax, full_tag, out, bytes);
    if (status == MB_OK)
        memcpy(tag, full_tag, params->tag_bytes);
    return mb_wipe_on_failure(status, out, bytes);
}

mb_status mb_eax_decrypt(const mb_eax *eax, const mb_aead_params *params, uint8_t *out,
                         const uint8_t *tag, const uint8_t *in, size_t bytes)
{
    uint8_t full_tag[MB_MAX_BLOCK_BYTES];
    mb_ctr ctr;

    MB_TRY(check_sizes(eax, params));
    mb_status status = start(eax, params, &ctr, full_tag);
    if (status == MB_OK)
        status = finish_tag(eax, full_tag, in, bytes);
    if (status == MB_OK)
        status = mb_check_tag(full_tag, tag, params->tag_bytes);
    if (status == MB_OK)
        status = mb_ctr_crypt(&ctr, out, in, bytes);
    return mb_wipe_on_failure(status, out, bytes);
}
