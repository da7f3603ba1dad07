#include "../../curupira2/mb_curupira2.h"
#include "mb_eax_check.h"

/* No outside values exist: these come from the model in tests/models. */
mb_status mb_curupira2_eax_selftest(void)
{
    static const uint8_t raw[12] = {0x00, 0x01, 0x02, 0x03, 0x04, 0x05,
                                    0x06, 0x07, 0x08, 0x09, 0x0a, 0x0b};
    static const uint8_t nonce[12] = {0x10, 0x11, 0x12, 0x13, 0x14, 0x15,
                                      0x16, 0x17, 0x18, 0x19, 0x1a, 0x1b};
    static const uint8_t ad[3] = {0xa0, 0xa1, 0xa2};
    static const uint8_t plaintext[13] = {0x20, 0x21, 0x22, 0x23, 0x24, 0x25, 0x26,
                                          0x27, 0x28, 0x29, 0x2a, 0x2b, 0x2c};
    static const uint8_t ciphertext[13] = {0x58, 0x2f, 0x7c, 0x3b, 0xca, 0x23, 0xfd,
                                           0x5b, 0x35, 0x23, 0xda, 0x0c, 0x12};
    static const uint8_t tag[12] = {0x58, 0x47, 0x7a, 0xeb, 0x42, 0x1b,
                                    0x73, 0xc4, 0xb1, 0x4f, 0x1a, 0x09};
    static const mb_known_answer known = {
        .params = {.nonce = nonce,
                   .nonce_bytes = sizeof nonce,
                   .ad = ad,
                   .ad_bytes = sizeof ad,
                   .tag_bytes = sizeof tag},
        .plaintext = plaintext,
        .ciphertext = ciphertext,
        .bytes = sizeof plaintext,
        .tag = tag,
    };
    mb_curupira2_key key;
    const mb_keyed_cipher forward = {&mb_curupira2_encryptor, &key};

    MB_TRY(mb_curupira2_set_encrypt_key(&key, raw, sizeof raw));
    return mb_eax_check(&forward, &known);
}
