#include "../common/mb_selftest.h"
#include "mb_sha3_256.h"

/* NIST CAVP, short messages, length 24. */
mb_status mb_sha3_256_selftest(void)
{
    static const uint8_t message[3] = {0xb0, 0x53, 0xfa};
    static const uint8_t expected[32] = {0x9d, 0x0f, 0xf0, 0x86, 0xcd, 0x0e, 0xc0, 0x6a,
                                         0x68, 0x2c, 0x51, 0xc0, 0x94, 0xdc, 0x73, 0xab,
                                         0xdc, 0x49, 0x20, 0x04, 0x29, 0x23, 0x44, 0xbd,
                                         0x41, 0xb8, 0x2a, 0x60, 0x49, 0x8c, 0xcf, 0xdb};
    mb_sha3_256 hash;
    uint8_t digest[sizeof expected];

    MB_TRY(mb_sha3_256_init(&hash));
    MB_TRY(mb_sha3_256_update(&hash, message, sizeof message));
    MB_TRY(mb_sha3_256_final(&hash, digest));
    return mb_expect(digest, expected, sizeof digest);
}
