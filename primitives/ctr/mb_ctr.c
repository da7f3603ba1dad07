#include "mb_ctr.h"

#include "../common/mb_words.h"

#include <string.h>

mb_status mb_ctr_start(mb_ctr *ctr, const mb_cipher *encryptor, const void *key, const uint8_t *iv,
                       size_t iv_bytes)
{
    if (iv_bytes != encryptor->block_bytes)
        return MB_BAD_SIZE;
    MB_TRY(mb_bind_encryptor(&ctr->keyed, encryptor, key));
    ctr->stream_left = 0;
    memcpy(ctr->counter, iv, iv_bytes);
    return MB_OK;
}

static mb_status refill_stream(mb_ctr *ctr)
{
    size_t i = ctr->keyed.cipher->block_bytes;

    MB_TRY(mb_encrypt_block(&ctr->keyed, ctr->stream, ctr->counter));
    ctr->stream_left = i;
    while (i > 0 && ++ctr->counter[i - 1] == 0)
        i--;
    return MB_OK;
}

mb_status mb_ctr_crypt(mb_ctr *ctr, uint8_t *out, const uint8_t *in, size_t bytes)
{
    const mb_cipher *cipher = ctr->keyed.cipher;
    const size_t n = cipher->block_bytes;
    mb_status status = MB_OK;
    size_t done = 0;

    while (done < bytes && status == MB_OK) {
        if (ctr->stream_left > 0) {
            const size_t piece = mb_min(bytes - done, ctr->stream_left);
            mb_xor(out + done, in + done, ctr->stream + n - ctr->stream_left, piece);
            ctr->stream_left -= piece;
            done += piece;
        } else if (cipher->ctr != NULL && bytes - done >= n) {
            size_t rest;
            const size_t blocks = mb_whole_blocks(bytes - done, n, &rest);
            status = cipher->ctr(ctr->keyed.key, ctr->counter, out + done, in + done, blocks);
            done = bytes - rest;
        } else {
            status = refill_stream(ctr);
        }
    }
    return mb_wipe_on_failure(status, out, bytes);
}
