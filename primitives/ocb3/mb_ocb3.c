/* Names and sections are those of RFC 7253. */
#include "mb_ocb3.h"

#include "../common/mb_gf.h"

#include <string.h>

/* Bits by which Ktop is shifted to stretch it. For 96-bit blocks, the value in Krovetz's draft "OCB
 * For Block Ciphers Without 128-Bit Blocks". Both sizes take `bottom` from 6 bits. */
#define STRETCH_SHIFT(block_bytes) ((block_bytes) == 16 ? 8u : 33u)
#define STRETCH_EXTRA_BYTES 8

typedef enum { ENCRYPT, DECRYPT } direction;

mb_status mb_ocb3_init(mb_ocb3 *ocb, const mb_cipher *encryptor, const void *key)
{
    const size_t n = encryptor->block_bytes;

    if (!mb_gf_has_size(n))
        return MB_UNSUPPORTED;
    MB_TRY(mb_bind_encryptor(&ocb->forward, encryptor, key));
    ocb->inverse.cipher = NULL;
    memset(ocb->l_star, 0, n);
    MB_TRY(mb_encrypt_block(&ocb->forward, ocb->l_star, ocb->l_star));
    mb_gf_double(ocb->l_dollar, ocb->l_star, n);
    mb_gf_double(ocb->l_0, ocb->l_dollar, n);
    return MB_OK;
}

mb_status mb_ocb3_allow_decryption(mb_ocb3 *ocb, const mb_cipher *decryptor, const void *key)
{
    if (decryptor->decrypt == NULL || decryptor->block_bytes != ocb->forward.cipher->block_bytes)
        return MB_UNSUPPORTED;
    ocb->inverse.cipher = decryptor;
    ocb->inverse.key = key;
    return MB_OK;
}

/* Offset_i = Offset_{i-1} XOR L_{ntz(i)}. L_j is doubled afresh, once a block on average, instead
 * of being kept in RAM. */
static void next_offset(const mb_ocb3 *ocb, uint8_t *offset, size_t i)
{
    const size_t n = ocb->forward.cipher->block_bytes;
    uint8_t doubled[MB_MAX_BLOCK_BYTES];
    const uint8_t *l = ocb->l_0;

    for (; i % 2 == 0; i /= 2) {
        mb_gf_double(doubled, l, n);
        l = doubled;
    }
    mb_xor(offset, offset, l, n);
}

/* Section 4.1: XORs HASH(K, A) into `sum`. */
static mb_status add_hash(const mb_ocb3 *ocb, uint8_t *sum, const uint8_t *ad, size_t bytes)
{
    const size_t n = ocb->forward.cipher->block_bytes;
    uint8_t offset[MB_MAX_BLOCK_BYTES] = {0}, block[MB_MAX_BLOCK_BYTES];

    for (size_t i = 1; bytes >= n; i++, ad += n, bytes -= n) {
        next_offset(ocb, offset, i);
        mb_xor(block, ad, offset, n);
        MB_TRY(mb_encrypt_block(&ocb->forward, block, block));
        mb_xor(sum, sum, block, n);
    }
    if (bytes > 0) {
        mb_xor(block, offset, ocb->l_star, n);
        mb_xor(block, block, ad, bytes);
        block[bytes] ^= 0x80;
        MB_TRY(mb_encrypt_block(&ocb->forward, block, block));
        mb_xor(sum, sum, block, n);
    }
    return MB_OK;
}

/* The byte that starts `bit` bits into `string`; reads two. */
static uint8_t byte_at(const uint8_t *string, unsigned bit)
{
    const uint8_t *p = string + bit / 8;
    return (uint8_t)(((unsigned)p[0] << 8 | p[1]) << bit % 8 >> 8);
}

/* Section 4.2: Offset_0, from the nonce. */
static mb_status first_offset(const mb_ocb3 *ocb, const mb_aead_params *params, uint8_t *offset)
{
    const size_t n = ocb->forward.cipher->block_bytes;
    uint8_t stretch[MB_MAX_BLOCK_BYTES + STRETCH_EXTRA_BYTES] = {0};

    stretch[0] = params->tag_bytes == n ? 0 : (uint8_t)(params->tag_bytes * 8 << 1);
    stretch[n - 1 - params->nonce_bytes] |= 1;
    memcpy(stretch + n - params->nonce_bytes, params->nonce, params->nonce_bytes);
    const unsigned bottom = stretch[n - 1] & 0x3f;
    stretch[n - 1] &= 0xc0;
    MB_TRY(mb_encrypt_block(&ocb->forward, stretch, stretch));

    /* With 96-bit blocks the last of these 64 bits reads past Ktop, but `bottom` never reaches
     * it. */
    for (unsigned i = 0; i < STRETCH_EXTRA_BYTES; i++)
        stretch[n + i] = stretch[i] ^ byte_at(stretch + i, STRETCH_SHIFT(n));
    for (unsigned i = 0; i < n; i++)
        offset[i] = byte_at(stretch + i, bottom);
    return MB_OK;
}

/* Sections 4.2 and 4.3, which differ only in the cipher's direction and in which side of it is the
 * plaintext. `checksum` ends as the whole tag. */
static mb_status crypt(const mb_ocb3 *ocb, const mb_aead_params *params, direction way,
                       uint8_t *checksum, uint8_t *out, const uint8_t *in, size_t bytes)
{
    const size_t n = ocb->forward.cipher->block_bytes;
    uint8_t offset[MB_MAX_BLOCK_BYTES], block[MB_MAX_BLOCK_BYTES];

    MB_TRY(first_offset(ocb, params, offset));
    memset(checksum, 0, n);
    for (size_t i = 1; bytes >= n; i++, in += n, out += n, bytes -= n) {
        next_offset(ocb, offset, i);
        mb_xor(block, in, offset, n);
        if (way == ENCRYPT) {
            mb_xor(checksum, checksum, in, n);
            MB_TRY(mb_encrypt_block(&ocb->forward, block, block));
            mb_xor(out, block, offset, n);
        } else {
            MB_TRY(ocb->inverse.cipher->decrypt(ocb->inverse.key, block, block));
            mb_xor(out, block, offset, n);
            mb_xor(checksum, checksum, out, n);
        }
    }
    if (bytes > 0) {
        mb_xor(offset, offset, ocb->l_star, n);
        MB_TRY(mb_encrypt_block(&ocb->forward, block, offset));
        mb_xor(block, block, in, bytes);
        mb_xor(checksum, checksum, way == ENCRYPT ? in : block, bytes);
        checksum[bytes] ^= 0x80;
        memcpy(out, block, bytes);
    }
    mb_xor(checksum, checksum, offset, n);
    mb_xor(checksum, checksum, ocb->l_dollar, n);
    MB_TRY(mb_encrypt_block(&ocb->forward, checksum, checksum));
    return add_hash(ocb, checksum, params->ad, params->ad_bytes);
}

static mb_status check_sizes(const mb_ocb3 *ocb, const mb_aead_params *params)
{
    const size_t n = ocb->forward.cipher->block_bytes;
    const size_t nonce = params->nonce_bytes, tag = params->tag_bytes;
    return nonce >= 1 && nonce < n && tag >= 1 && tag <= n ? MB_OK : MB_BAD_SIZE;
}

mb_status mb_ocb3_encrypt(const mb_ocb3 *ocb, const mb_aead_params *params, uint8_t *out,
                          uint8_t *tag, const uint8_t *in, size_t bytes)
{
    uint8_t full_tag[MB_MAX_BLOCK_BYTES];

    MB_TRY(check_sizes(ocb, params));
    MB_TRY(mb_wipe_on_failure(crypt(ocb, params, ENCRYPT, full_tag, out, in, bytes), out, bytes));
    memcpy(tag, full_tag, params->tag_bytes);
    return MB_OK;
}

mb_status mb_ocb3_decrypt(const mb_ocb3 *ocb, const mb_aead_params *params, uint8_t *out,
                          const uint8_t *tag, const uint8_t *in, size_t bytes)
{
    uint8_t full_tag[MB_MAX_BLOCK_BYTES];

    if (ocb->inverse.cipher == NULL)
        return MB_UNSUPPORTED;
    MB_TRY(check_sizes(ocb, params));
    mb_status status = crypt(ocb, params, DECRYPT, full_tag, out, in, bytes);
    if (status == MB_OK)
        status = mb_check_tag(full_tag, tag, params->tag_bytes);
    return mb_wipe_on_failure(status, out, bytes);
}
