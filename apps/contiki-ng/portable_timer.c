/* Windows by Contiki-NG's rtimer, for boards other than the TelosB. */
#include "contiki.h"
#include "dev/watchdog.h"

#include "mb_port.h"

static rtimer_clock_t opened;
static unsigned long opened_second;

mb_port_info mb_port_describe(void)
{
    const mb_port_info info = {.tick_hz = RTIMER_SECOND, .window_ticks = RTIMER_SECOND / 8};
    return info;
}

void mb_port_open_window(mb_port_marker marker)
{
    (void)marker;
    watchdog_periodic();
    opened_second = clock_seconds();
    opened = RTIMER_NOW();
}

void mb_port_close_window(mb_port_reading *reading)
{
    const rtimer_clock_t ticks = RTIMER_NOW() - opened;
    /* A narrow rtimer may have wrapped. If so, it accounts for too few of the seconds. */
    const int has_wrapped = clock_seconds() - opened_second > ticks / RTIMER_SECOND + 1;

    reading->cycles = 0;
    reading->ticks = has_wrapped ? MB_PORT_TOO_LONG : (uint32_t)ticks;
}
