/* The harness as a Linux process. The job arrives on standard input. */
#include "../../platforms/native/mb_linux.h"
#include "../harness/mb_harness.h"

#define MEBIBYTE (1024L * 1024)

static uint8_t job_data[16 * MEBIBYTE];
static uint8_t memory[8 * MEBIBYTE];

int main(void)
{
    size_t held = 0;
    long got;
    mb_harness harness;

    while ((got = mb_linux_read_input(job_data + held, sizeof job_data - held)) > 0)
        held += (size_t)got;
    if (got < 0 || held == 0 || held == sizeof job_data)
        return 2;
    mb_harness_start(&harness, job_data, memory, sizeof memory);
    while (mb_harness_step(&harness)) {
    }
    return 0;
}
