#include "common/mb_aead.h"

/** Authenticated encryption. common/mb_aead.h has the contract. Call it from a task. */
interface Aead {
  command mb_status setKey(const uint8_t *key, size_t key_bytes);
  command mb_status encrypt(const mb_aead_params *params, uint8_t *out, uint8_t *tag,
                            const uint8_t *in, size_t bytes);
  command mb_status decrypt(const mb_aead_params *params, uint8_t *out, const uint8_t *tag,
                            const uint8_t *in, size_t bytes);
}
