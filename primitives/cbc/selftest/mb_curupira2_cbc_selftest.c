#include "../../curupira2/mb_curupira2.h"
#include "mb_cbc_check.h"

/* No outside values exist: these come from the model in tests/models. */
mb_status mb_curupira2_cbc_selftest(void)
{
    static const uint8_t raw[12] = {0x00, 0x01, 0x02, 0x03, 0x04, 0x05,
                                    0x06, 0x07, 0x08, 0x09, 0x0a, 0x0b};
    static const uint8_t nonce[12] = {0x10, 0x11, 0x12, 0x13, 0x14, 0x15,
                                      0x16, 0x17, 0x18, 0x19, 0x1a, 0x1b};
    static const uint8_t plaintext[24] = {0x20, 0x21, 0x22, 0x23, 0x24, 0x25, 0x26, 0x27,
                                          0x28, 0x29, 0x2a, 0x2b, 0x2c, 0x2d, 0x2e, 0x2f,
                                          0x30, 0x31, 0x32, 0x33, 0x34, 0x35, 0x36, 0x37};
    static const uint8_t ciphertext[24] = {0x4f, 0xc9, 0xf6, 0x4a, 0x03, 0x2c, 0x79, 0xad,
                                           0x9d, 0xa6, 0xe6, 0xf3, 0x1e, 0x1f, 0x00, 0xf8,
                                           0xf7, 0xc6, 0x44, 0x59, 0xdf, 0xc3, 0x6d, 0x41};
    static const mb_known_answer known = {
        .params = {.nonce = nonce, .nonce_bytes = sizeof nonce},
        .plaintext = plaintext,
        .ciphertext = ciphertext,
        .bytes = sizeof plaintext,
    };
    mb_curupira2_key key, inverse_key;
    const mb_keyed_cipher forward = {&mb_curupira2_encryptor, &key};
    const mb_keyed_cipher inverse = {&mb_curupira2_decryptor, &inverse_key};

    MB_TRY(mb_curupira2_set_encrypt_key(&key, raw, sizeof raw));
    MB_TRY(mb_curupira2_set_decrypt_key(&inverse_key, raw, sizeof raw));
    return mb_cbc_check(&forward, &inverse, &known);
}
