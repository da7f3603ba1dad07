#include "mb_aes_128_driver.h"

#include "aes128/mb_aes128.h"

/* The interface has no context, so there is one key at a time, as in Contiki-NG's own drivers. */
static mb_aes128_key current_key;

static void set_key(const uint8_t *key)
{
    mb_aes128_set_encrypt_key(&current_key, key, AES_128_KEY_LENGTH);
}

static void encrypt(uint8_t *block)
{
    mb_aes128_encrypt(&current_key, block, block);
}

const struct aes_128_driver mb_aes_128_driver = {.set_key = set_key, .encrypt = encrypt};
