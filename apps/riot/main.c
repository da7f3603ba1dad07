/* The harness in RIOT's main thread. */
#include "thread.h"

#include "mb_benchmark.h"

#ifdef MODULE_GNRC_NETIF
#include "net/gnrc/netif.h"
#define RADIO_IS_AS_ASKED (gnrc_netif_numof() > 0)
#else
#define RADIO_IS_AS_ASKED 1
#endif

int main(void)
{
    /* RIOT carries on without a radio that fails to start. No figures are better than those. */
    if (!RADIO_IS_AS_ASKED)
        return 1;
    mb_benchmark_start();
    while (mb_benchmark_step())
        thread_yield();
    return 0;
}
