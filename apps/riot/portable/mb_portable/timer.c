/* Windows by RIOT's microsecond ztimer, which spans 71 minutes. */
#include "ztimer.h"

#include "mb_port.h"

static uint32_t opened_us;

mb_port_info mb_port_describe(void)
{
    const mb_port_info info = {.tick_hz = 1000000, .window_ticks = 125000};
    return info;
}

void mb_port_open_window(mb_port_marker marker)
{
    (void)marker;
    ztimer_acquire(ZTIMER_USEC);
    opened_us = ztimer_now(ZTIMER_USEC);
}

void mb_port_close_window(mb_port_reading *reading)
{
    reading->ticks = ztimer_now(ZTIMER_USEC) - opened_us;
    reading->cycles = 0;
    ztimer_release(ZTIMER_USEC);
}
