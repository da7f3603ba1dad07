#include "../common/mb_selftest.h"
#include "mb_aes128.h"

/* FIPS 197, appendix B. */
mb_status mb_aes128_selftest(void)
{
    static const uint8_t raw[16] = {0x2b, 0x7e, 0x15, 0x16, 0x28, 0xae, 0xd2, 0xa6,
                                    0xab, 0xf7, 0x15, 0x88, 0x09, 0xcf, 0x4f, 0x3c};
    static const uint8_t plaintext[16] = {0x32, 0x43, 0xf6, 0xa8, 0x88, 0x5a, 0x30, 0x8d,
                                          0x31, 0x31, 0x98, 0xa2, 0xe0, 0x37, 0x07, 0x34};
    static const uint8_t ciphertext[16] = {0x39, 0x25, 0x84, 0x1d, 0x02, 0xdc, 0x09, 0xfb,
                                           0xdc, 0x11, 0x85, 0x97, 0x19, 0x6a, 0x0b, 0x32};
    mb_aes128_key key;
    uint8_t block[16];

    MB_TRY(mb_aes128_set_encrypt_key(&key, raw, sizeof raw));
    MB_TRY(mb_aes128_encrypt(&key, block, plaintext));
    MB_TRY(mb_expect(block, ciphertext, sizeof block));
    MB_TRY(mb_aes128_set_decrypt_key(&key, raw, sizeof raw));
    MB_TRY(mb_aes128_decrypt(&key, block, block));
    return mb_expect(block, plaintext, sizeof block);
}
