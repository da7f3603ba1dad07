/* The CPU runs from the DCO, an RC oscillator, which is tuned and measured against the crystal. */
#include "../mb_port.h"
#include "mb_msp430f1611.h"
#include "mb_sky.h"

/* 1/128 s: under 65,536 cycles up to 8.3 MHz, but the periods are summed so that more is safe. */
#define MEASURED_TICKS 32u
#define TOP_RANGE 7u
#define TOP_STEP 0xe0u /* DCO = 7, above which modulation has no effect */

static uint16_t next_capture(void)
{
    TBCCTL6 &= ~CCIFG;
    while (!(TBCCTL6 & CCIFG)) {
    }
    return TBCCR6;
}

uint32_t mb_port_clock_hz(void)
{
    uint32_t cycles = 0;

    TBCTL = TIMER_SMCLK | TIMER_CONTINUOUS | TIMER_CLEAR;
    /* Input B of this channel is ACLK. Changing the input can capture by itself: skip the first. */
    TBCCTL6 = CAPTURE_RISING | CAPTURE_INPUT_B | CAPTURE_SYNCHRONOUS | CAP;
    next_capture();
    uint16_t last = next_capture();
    for (unsigned i = 0; i < MEASURED_TICKS; i++) {
        const uint16_t now = next_capture();
        cycles += (uint16_t)(now - last);
        last = now;
    }
    TBCCTL6 = 0;
    TBCTL = 0;
    return cycles * (MB_SKY_TICK_HZ / MEASURED_TICKS);
}

static uint32_t try_setting(unsigned range, unsigned step)
{
    BCSCTL1 = (uint8_t)(XT2OFF | DIVA_8 | range);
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

uint32_t mb_sky_tune_clock(uint32_t clock_hz)
{
    unsigned range = TOP_RANGE, slow = 0, fast = TOP_STEP;

    BCSCTL2 = 0; /* MCLK and SMCLK are both the DCO, undivided */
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
    return try_setting(range, clock_hz < midpoint ? slow : fast);
}
