/* Assembly and compiled code in a loop, with no peripheral: an image that any simulator can run. */
#include "../primitives/aes128/mb_aes128.h"
#include "../primitives/sha256/mb_sha256.h"

#define ROUNDS 2000

uint8_t workload_state[32];

/* A place for a debugger's breakpoint. */
__attribute__((noinline)) void workload_done(void)
{
    __asm__ volatile("");
}

int main(void)
{
    mb_aes128_key key;
    mb_sha256 hash;

    for (unsigned round = 0; round < ROUNDS; round++) {
        mb_aes128_set_encrypt_key(&key, workload_state, 16);
        for (unsigned block = 0; block < 25; block++)
            mb_aes128_encrypt(&key, workload_state, workload_state);
        mb_sha256_init(&hash);
        mb_sha256_update(&hash, workload_state, 32);
        mb_sha256_final(&hash, workload_state);
    }
    workload_done();
    return 0;
}
