/* Two wrappers, put in place by the linker, that let RIOT's radio driver start in Cooja. They
 * change nothing on a working board. */
#include "periph_cpu.h"

#if defined(BOARD_TELOSB) && defined(MODULE_CC2420)

#include "cc2420.h"
#include "cc2420_registers.h"

void __real_msp430_usart_acquire(const msp430_usart_params_t *params,
                                 const msp430_usart_conf_t *conf, uint8_t enable_mask);
uint16_t __real_cc2420_reg_read(const cc2420_t *radio, uint8_t address);

/* RIOT clears a USART's flags while it holds it in reset. A chip sets the transmit flag again, but
 * Cooja does not, and the first SPI transfer would wait for ever. */
void __wrap_msp430_usart_acquire(const msp430_usart_params_t *params,
                                 const msp430_usart_conf_t *conf, uint8_t enable_mask)
{
    __real_msp430_usart_acquire(params, conf, enable_mask);
    params->sfr->IFG |= params->tx_irq_mask;
}

/* Cooja's radio has no manufacturer's number, without which the driver gives up. */
uint16_t __wrap_cc2420_reg_read(const cc2420_t *radio, uint8_t address)
{
    const uint16_t value = __real_cc2420_reg_read(radio, address);
    return address == CC2420_REG_MANFIDL && value == 0 ? CC2420_MANFIDL_VAL : value;
}

#endif
