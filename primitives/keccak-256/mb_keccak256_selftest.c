#include "../common/mb_selftest.h"
#include "mb_keccak256.h"

/* The designers' round-3 known answers, length 24. */
mb_status mb_keccak256_selftest(void)
{
    static const uint8_t message[3] = {0x1f, 0x87, 0x7c};
    static const uint8_t expected[32] = {0x62, 0x7d, 0x7b, 0xc1, 0x49, 0x1b, 0x2a, 0xb1,
                                         0x27, 0x28, 0x28, 0x27, 0xb8, 0xde, 0x2d, 0x27,
                                         0x6b, 0x13, 0xd7, 0xd7, 0x0f, 0xb4, 0xc5, 0x95,
                                         0x7f, 0xdf, 0x20, 0x65, 0x5b, 0xc7, 0xac, 0x30};
    mb_keccak256 hash;
    uint8_t digest[sizeof expected];

    MB_TRY(mb_keccak256_init(&hash));
    MB_TRY(mb_keccak256_update(&hash, message, sizeof message));
    MB_TRY(mb_keccak256_final(&hash, digest));
    return mb_expect(digest, expected, sizeof digest);
}
