#ifndef MB_VECTORS_H
#define MB_VECTORS_H

#include "mb_arena.h"
#include "mb_job.h"

/* Reads a known answer from the job and checks it twice: with aligned, separate buffers and whole
 * input, then at odd addresses, in place and in two pieces.
 *
 * Weak, because images that only time are linked without vectors/, to leave its flash free. */
__attribute__((weak)) void mb_check_vector(mb_job *job, mb_arena arena, uint32_t index);

#endif
