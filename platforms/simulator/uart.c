/* USART1's transmitter, wired to a terminal at 115,200 baud, 8N1. */
#include "machine.h"

#define BAUD 115200u
#define FRAME_BITS 10u
#define TOLERANCE_PERCENT 3u

enum { SWRST = 0x01, FRAME_FORMAT = 0xbf, EIGHT_N_ONE = 0x10 }; /* U1CTL */
enum { TXEPT = 0x01, FROM_SMCLK = 0x20 };                       /* U1TCTL */
enum { TRANSMITTER = 0x20 };                                    /* IE2, IFG2 and ME2 */
enum { TRANSMIT_PIN = 0x40 };

static uint32_t frame_clocks(const uint8_t *m)
{
    uint32_t total = FRAME_BITS * (uint32_t)(m[U1BR0] | m[U1BR1] << 8);

    for (unsigned bit = 0; bit < FRAME_BITS; bit++)
        total += m[U1MCTL] >> bit % 8 & 1u;
    return total;
}

static int is_intelligible(const sim *s)
{
    const uint8_t *m = s->view.memory;
    const uint64_t actual = (uint64_t)frame_clocks(m) * BAUD * 100;
    const uint64_t ideal = (uint64_t)clocks_smclk_hz(s) * FRAME_BITS;

    return (m[U1CTL] & FRAME_FORMAT) == EIGHT_N_ONE && m[U1TCTL] & FROM_SMCLK &&
           m[ME2] & TRANSMITTER && m[P3SEL] & TRANSMIT_PIN &&
           actual >= ideal * (100 - TOLERANCE_PERCENT) &&
           actual <= ideal * (100 + TOLERANCE_PERCENT);
}

static void shift_next(sim *s)
{
    uint8_t *m = s->view.memory;

    if (!s->uart.is_waiting) {
        m[U1TCTL] |= TXEPT;
    } else if (is_intelligible(s)) {
        s->uart = (uart){frame_clocks(m), m[U1TXBUF], 0};
        m[IFG2] |= TRANSMITTER;
    } else {
        stop(s, SIM_BAD_UART, 0);
    }
}

void uart_write(sim *s, unsigned address, unsigned value)
{
    uint8_t *m = s->view.memory;

    if (address == U1TCTL)
        value = (value & ~(unsigned)TXEPT) | (m[U1TCTL] & TXEPT);
    m[address] = (uint8_t)value;
    if (address == U1CTL && value & SWRST) {
        s->uart = (uart){0, 0, 0};
        m[IE2] &= (uint8_t)~TRANSMITTER;
        m[IFG2] |= TRANSMITTER;
        m[U1TCTL] |= TXEPT;
    } else if (address == U1TXBUF) {
        s->uart.is_waiting = 1;
        m[IFG2] &= (uint8_t)~TRANSMITTER;
        m[U1TCTL] &= (uint8_t)~TXEPT;
        if (s->uart.bit_clocks_left == 0)
            shift_next(s);
    }
}

void uart_advance(sim *s, ticks elapsed)
{
    for (uint32_t left = elapsed.smclk; left > 0 && s->uart.bit_clocks_left > 0;) {
        const uint32_t used = smaller(left, s->uart.bit_clocks_left);
        left -= used;
        s->uart.bit_clocks_left -= used;
        if (s->uart.bit_clocks_left == 0) {
            s->view.uart[s->view.uart_bytes++] = s->uart.shifting;
            shift_next(s);
        }
    }
}

uint32_t uart_until_event(const sim *s)
{
    return s->uart.bit_clocks_left > 0 ? s->uart.bit_clocks_left : UINT32_MAX;
}
