/* The state and buffers around a timed call: what happens before it, and what after.
 *
 * Whichever operation is timed, the scene ends with the same plaintext, ciphertext and tag. So one
 * digest, which the host takes from its `ref`, checks every operation of a shape. */
#ifndef MB_SCENE_H
#define MB_SCENE_H

#include "mb_arena.h"
#include "mb_job.h"
#include "mb_subject.h"

/* In the order of the job's bit mask and of the numbers in the log. */
typedef enum {
    MB_OP_INIT,
    MB_OP_ENCRYPT,
    MB_OP_INIT_DECRYPT,
    MB_OP_DECRYPT,
    MB_OP_UPDATE,
    MB_OP_FINAL,
    MB_OP_TOTAL,
    MB_OP_COUNT
} mb_op;

typedef struct {
    mb_arguments arguments;
    uint8_t *saved_state; /* what every iteration starts from */
    size_t state_bytes;
    uint8_t *plaintext, *ciphertext;
    size_t ciphertext_bytes; /* 0 for a hash or a MAC */
} mb_scene;

static inline int mb_op_decrypts(mb_op op)
{
    return op == MB_OP_INIT_DECRYPT || op == MB_OP_DECRYPT;
}

/* Reads a shape's sizes and makes its inputs. The scene is unusable if the arena overflows. */
void mb_scene_read(mb_scene *scene, mb_job *job, mb_arena *arena);

mb_call *mb_scene_call(mb_op op);

/* Makes the calls that come before `op`, and saves the state. */
mb_status mb_scene_prepare(mb_scene *scene, mb_op op);

/* So that the digest can show nothing but the work of the calls that follow. */
void mb_scene_clear_output(mb_scene *scene, mb_op op);

/* Makes the calls that come after `op`. */
mb_status mb_scene_finish(mb_scene *scene, mb_op op);

/* The CRC-32 of plaintext, ciphertext and tag. */
uint32_t mb_scene_digest(const mb_scene *scene);

#endif
