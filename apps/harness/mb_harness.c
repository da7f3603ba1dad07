#include "mb_harness.h"

#include "../../platforms/mb_port.h"
#include "mb_log.h"
#include "mb_subject.h"
#include "mb_timing.h"
#include "mb_vectors.h"

#define LOG_FORMAT 1
#define LABEL_PIECE_BYTES 64

/* The label is the host's account of the image. Repeating it makes a log complete by itself. */
static void introduce(const mb_job *job)
{
    const mb_port_info info = mb_port_describe();
    const uint32_t fields[] = {LOG_FORMAT, info.tick_hz, info.counter_bits, info.chip};

    mb_log_restart();
    MB_LOG("begin", fields);
    for (size_t done = 0; done < job->label.bytes; done += LABEL_PIECE_BYTES) {
        const size_t left = job->label.bytes - done;
        mb_log_text("about", (const char *)job->label.data + done,
                    left < LABEL_PIECE_BYTES ? left : LABEL_PIECE_BYTES);
    }
}

void mb_harness_run(mb_job *job, uint8_t *memory, size_t memory_bytes)
{
    const mb_arena arena = {memory, memory_bytes, 0};

    introduce(job);
    const uint32_t selftest[] = {mb_subject_under_test.selftest()};
    MB_LOG("selftest", selftest);

    for (uint32_t index = 0, kind; (kind = mb_job_number(job)) != MB_JOB_END; index++) {
        if (kind == MB_JOB_VECTOR)
            mb_check_vector(job, arena, index);
        else if (selftest[0] == MB_OK)
            mb_time_shape(job, arena, index);
        else
            break;
    }
    mb_log_numbers("end", NULL, 0);
}
