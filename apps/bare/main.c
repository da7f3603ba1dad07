/* The harness on a TelosB with no operating system. */
#include "../../platforms/sky/mb_sky.h"
#include "../harness/mb_harness.h"

/* The host links the job into the image. */
extern const uint8_t mb_job_data[];

int main(void)
{
    const size_t free_bytes = (size_t)((uintptr_t)mb_stack_limit - (uintptr_t)mb_bss_end);
    mb_job job;

    mb_job_open(&job, mb_job_data);
    mb_sky_start(job.clock_hz);
    mb_harness_run(&job, mb_bss_end, free_bytes);
    mb_sky_drain();
    return 0;
}
