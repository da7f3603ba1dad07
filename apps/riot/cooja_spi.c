/* RIOT clears a USART's flags while it holds it in reset. A chip sets the transmit flag again, but
 * Cooja does not, and the radio's first SPI transfer would wait for ever. This sets it. */
#include "periph_cpu.h"

#ifdef MB_WRAP_USART

void __real_msp430_usart_acquire(const msp430_usart_params_t *params,
                                 const msp430_usart_conf_t *conf, uint8_t enable_mask);

void __wrap_msp430_usart_acquire(const msp430_usart_params_t *params,
                                 const msp430_usart_conf_t *conf, uint8_t enable_mask)
{
    __real_msp430_usart_acquire(params, conf, enable_mask);
    params->sfr->IFG |= params->tx_irq_mask;
}

#endif
