/* The CPU runs from the DCO, an RC oscillator, which is tuned and measured against the crystal. */
#include "../mb_port.h"
#include "mb_msp430f1611.h"
#include "mb_sky.h"

#define MEASUREMENTS_PER_SECOND 64u
#define TOP_RANGE 7u
#define TOP_STEP 0xe0u /* DCO = 7, above which modulation has no effect */

/* Both timers' counts, as the slow one steps. Polling is late by up to 6 cycles; the timers'
 * capture would be exact on the chip, but Cooja's rounds every period down. */
static void wait_for_tick(uint16_t *slow, uint16_t *fast)
{
    volatile uint16_t *const slow_count = mb_sky.slow.count, *const fast_count = mb_sky.fast.count;
    const uint16_t status = mb_sky_mask_interrupts(), now = mb_sky_read_slow(), next = now + 1;

    /* The first step may be all but upon us, so the second is the one that is timed. */
    while (*slow_count == now) {
    }
    while (*slow_count == next) {
    }
    *fast = *fast_count;
    *slow = next + 1;
    mb_sky_restore_interrupts(status);
}

uint32_t mb_port_clock_hz(void)
{
    uint16_t first_tick, last_tick, before, after;
    uint32_t counted = 0;

    wait_for_tick(&first_tick, &before);
    while ((uint16_t)(mb_sky_read_slow() - first_tick) < mb_sky.slow_hz / MEASUREMENTS_PER_SECOND) {
        after = *mb_sky.fast.count;
        counted += (uint16_t)(after - before);
        before = after;
    }
    wait_for_tick(&last_tick, &after);
    counted += (uint16_t)(after - before);

    const uint32_t cycles = counted << mb_sky.fast_shift,
                   ticks = (uint16_t)(last_tick - first_tick);
    return cycles / ticks * mb_sky.slow_hz + cycles % ticks * mb_sky.slow_hz / ticks;
}

static uint32_t try_setting(unsigned range, unsigned step)
{
    BCSCTL1 = (uint8_t)((BCSCTL1 & ~RSEL) | range);
    DCOCTL = (uint8_t)step;
    return mb_port_clock_hz();
}

/* A watch crystal takes some tenths of a second to settle, and this chip has no fault flag for it.
 * Wait until eight measurements in a row each agree with the one before to 0.4%. */
static void wait_for_crystal(void)
{
    uint32_t last = 0;

    for (unsigned steady = 0; steady < 8;) {
        const uint32_t now = try_setting(TOP_RANGE, 0);
        steady = (now > last ? now - last : last - now) <= now / 256 ? steady + 1 : 0;
        last = now;
    }
}

void mb_sky_tune_clock(uint32_t clock_hz)
{
    unsigned range = TOP_RANGE, slow = 0, fast = TOP_STEP;

    wait_for_crystal();
    /* Ranges overlap, so only within one does the frequency rise with the setting. */
    while (range > 0 && try_setting(range - 1, TOP_STEP) >= clock_hz)
        range--;
    while (fast - slow > 1) {
        const unsigned middle = (slow + fast) / 2;
        if (try_setting(range, middle) < clock_hz)
            slow = middle;
        else
            fast = middle;
    }
    const uint32_t midpoint = (try_setting(range, slow) + try_setting(range, fast)) / 2;
    try_setting(range, clock_hz < midpoint ? slow : fast);
}
