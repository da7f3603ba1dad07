/* Keccak-p[400]: the shared round, on 16-bit lanes. */
#include "../mb_ketje_sr_v1.h"

typedef uint16_t lane;
#include "../../common/mb_keccak_round.h"

#define FULL_ROUNDS 20

static const lane round_constants[FULL_ROUNDS] = {
    0x0001, 0x8082, 0x808a, 0x8000, 0x808b, 0x0001, 0x8081, 0x8009, 0x008a, 0x0088,
    0x8009, 0x000a, 0x808b, 0x008b, 0x8089, 0x8003, 0x8002, 0x0080, 0x800a, 0x000a,
};

void mb_keccak400_permute(uint16_t lanes[25], unsigned rounds)
{
    for (unsigned i = FULL_ROUNDS - rounds; i < FULL_ROUNDS; i++)
        keccak_round(lanes, round_constants[i]);
}
