#include "../common/mb_selftest.h"
#include "mb_sha256.h"

/* NIST's example for "abc". */
mb_status mb_sha256_selftest(void)
{
    static const uint8_t message[3] = {0x61, 0x62, 0x63};
    static const uint8_t expected[32] = {0xba, 0x78, 0x16, 0xbf, 0x8f, 0x01, 0xcf, 0xea,
                                         0x41, 0x41, 0x40, 0xde, 0x5d, 0xae, 0x22, 0x23,
                                         0xb0, 0x03, 0x61, 0xa3, 0x96, 0x17, 0x7a, 0x9c,
                                         0xb4, 0x10, 0xff, 0x61, 0xf2, 0x00, 0x15, 0xad};
    mb_sha256 hash;
    uint8_t digest[sizeof expected];

    MB_TRY(mb_sha256_init(&hash));
    MB_TRY(mb_sha256_update(&hash, message, sizeof message));
    MB_TRY(mb_sha256_final(&hash, digest));
    return mb_expect(digest, expected, sizeof digest);
}
