/* The benchmark itself, the same on every platform. docs/formats.md gives the job and the log. */
#ifndef MB_HARNESS_H
#define MB_HARNESS_H

#include "mb_job.h"

/* Runs the job and prints its log. All contexts and buffers come out of `memory`. */
void mb_harness_run(mb_job *job, uint8_t *memory, size_t memory_bytes);

#endif
