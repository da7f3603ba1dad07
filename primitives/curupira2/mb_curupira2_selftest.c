#include "../common/mb_selftest.h"
#include "mb_curupira2.h"

/* The known answer in the designer's code: a zero key and block. */
mb_status mb_curupira2_selftest(void)
{
    static const uint8_t raw[12] = {0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
                                    0x00, 0x00, 0x00, 0x00, 0x00, 0x00};
    static const uint8_t plaintext[12] = {0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
                                          0x00, 0x00, 0x00, 0x00, 0x00, 0x00};
    static const uint8_t ciphertext[12] = {0xe8, 0x82, 0xf1, 0x9c, 0x4a, 0xf9,
                                           0xf2, 0x80, 0xd8, 0x98, 0xea, 0x94};
    mb_curupira2_key key;
    uint8_t block[12];

    MB_TRY(mb_curupira2_set_encrypt_key(&key, raw, sizeof raw));
    MB_TRY(mb_curupira2_encrypt(&key, block, plaintext));
    MB_TRY(mb_expect(block, ciphertext, sizeof block));
    MB_TRY(mb_curupira2_set_decrypt_key(&key, raw, sizeof raw));
    MB_TRY(mb_curupira2_decrypt(&key, block, block));
    return mb_expect(block, plaintext, sizeof block);
}
