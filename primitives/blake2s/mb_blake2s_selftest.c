#include "../common/mb_selftest.h"
#include "mb_blake2s.h"

/* RFC 7693, appendix B: "abc". */
mb_status mb_blake2s_selftest(void)
{
    static const uint8_t message[3] = {0x61, 0x62, 0x63};
    static const uint8_t expected[32] = {0x50, 0x8c, 0x5e, 0x8c, 0x32, 0x7c, 0x14, 0xe2,
                                         0xe1, 0xa7, 0x2b, 0xa3, 0x4e, 0xeb, 0x45, 0x2f,
                                         0x37, 0x45, 0x8b, 0x20, 0x9e, 0xd6, 0x3a, 0x29,
                                         0x4d, 0x99, 0x9b, 0x4c, 0x86, 0x67, 0x59, 0x82};
    mb_blake2s hash;
    uint8_t digest[sizeof expected];

    MB_TRY(mb_blake2s_init(&hash, sizeof digest, NULL, 0));
    MB_TRY(mb_blake2s_update(&hash, message, sizeof message));
    MB_TRY(mb_blake2s_final(&hash, digest));
    return mb_expect(digest, expected, sizeof digest);
}
