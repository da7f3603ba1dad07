#include "mb_riot_cipher.h"

#include <stdio.h>

int main(void)
{
    uint8_t key[16] = {0}, block[16] = {0};
    cipher_t cipher;

    cipher_init(&cipher, MB_CIPHER_AES, key, sizeof key);
    cipher_encrypt(&cipher, block, block);
    printf("self-test %d, block starts %x (66 expected)\n", mb_aes128_selftest(), block[0]);
    return 0;
}
