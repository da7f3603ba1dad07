#ifndef MB_TIMING_H
#define MB_TIMING_H

#include "mb_arena.h"
#include "mb_job.h"

/* Reads a shape (a set of sizes) from the job, and times each of its operations. */
void mb_time_shape(mb_job *job, mb_arena arena, uint32_t index);

#endif
