/* Each of two motes broadcasts frames under AES-CCM and opens the other's. The last frame is
 * damaged on purpose, and must be rejected. The key is public: this is a measurement. */
#include "contiki.h"
#include "net/netstack.h"
#include "net/nullnet/nullnet.h"
#include "sys/energest.h"
#include "sys/node-id.h"

#include "aes128/mb_aes128.h"
#include "ccm/mb_ccm.h"
#include "mb_log.h"

#include <string.h>

#define FRAMES 41
#define PERIOD (CLOCK_SECOND / 4)

typedef struct {
    uint8_t counter[4]; /* big-endian, and also the associated data */
    uint8_t payload[64];
    uint8_t tag[8];
} frame;

static mb_aes128_key key;
static mb_ccm ccm;
static uint8_t sent, accepted, rejected, newest_counter[4];

/* The nonce is the sender's address and the frame's counter, as in IEEE 802.15.4. */
static mb_aead_params params_for(const frame *f, const linkaddr_t *sender, uint8_t nonce[13])
{
    memset(nonce, 0, 13);
    memcpy(nonce, sender, LINKADDR_SIZE);
    memcpy(nonce + 8, f->counter, sizeof f->counter);
    return (mb_aead_params){nonce, 13, f->counter, sizeof f->counter, sizeof f->tag};
}

static void send_frame(void)
{
    static frame f;
    uint8_t nonce[13];

    f.counter[3] = ++sent;
    memset(f.payload, sent, sizeof f.payload);
    ENERGEST_ON(ENERGEST_TYPE_SEAL);
    const mb_aead_params params = params_for(&f, &linkaddr_node_addr, nonce);
    mb_ccm_encrypt(&ccm, &params, f.payload, f.tag, f.payload, sizeof f.payload);
    ENERGEST_OFF(ENERGEST_TYPE_SEAL);
    f.payload[0] ^= sent == FRAMES;
    nullnet_buf = (uint8_t *)&f;
    nullnet_len = sizeof f;
    NETSTACK_NETWORK.output(NULL);
}

static void receive_frame(const void *data, uint16_t bytes, const linkaddr_t *from,
                          const linkaddr_t *to)
{
    const frame *f = data;
    uint8_t nonce[13], text[sizeof f->payload];
    mb_status status = MB_BAD_SIZE;

    if (bytes == sizeof *f && memcmp(f->counter, newest_counter, sizeof f->counter) > 0) {
        ENERGEST_ON(ENERGEST_TYPE_OPEN);
        const mb_aead_params params = params_for(f, from, nonce);
        status = mb_ccm_decrypt(&ccm, &params, text, f->tag, f->payload, sizeof text);
        ENERGEST_OFF(ENERGEST_TYPE_OPEN);
    }
    if (status == MB_OK && text[sizeof text - 1] == f->counter[3]) {
        memcpy(newest_counter, f->counter, sizeof f->counter);
        accepted++;
    } else {
        rejected++;
    }
}

/* Replaces each of `times` by how far Energest's total has moved on from it. */
static void take_times(uint32_t times[5])
{
    static const energest_type_t types[5] = {ENERGEST_TYPE_SEAL, ENERGEST_TYPE_OPEN,
                                             ENERGEST_TYPE_CPU, ENERGEST_TYPE_TRANSMIT,
                                             ENERGEST_TYPE_LISTEN};
    energest_flush();
    for (unsigned i = 0; i < 5; i++)
        times[i] = (uint32_t)energest_type_time(types[i]) - times[i];
}

PROCESS(link_process, "link");
AUTOSTART_PROCESSES(&link_process);

PROCESS_THREAD(link_process, ev, data)
{
    static const uint8_t raw_key[16] = "not a secret key";
    static uint32_t energest[6] = {ENERGEST_SECOND};
    static struct etimer timer;

    PROCESS_BEGIN();
    mb_aes128_set_encrypt_key(&key, raw_key, sizeof raw_key);
    mb_ccm_init(&ccm, &mb_aes128_with_ctr, &key);
    nullnet_set_input_callback(receive_frame);
    take_times(energest + 1);

    /* The motes take turns, half a period apart. */
    etimer_set(&timer, PERIOD + node_id % 2 * PERIOD / 2);
    PROCESS_WAIT_UNTIL(etimer_expired(&timer));
    etimer_set(&timer, PERIOD);
    while (sent < FRAMES) {
        send_frame();
        PROCESS_WAIT_UNTIL(etimer_expired(&timer));
        etimer_reset(&timer);
    }

    take_times(energest + 1);
    const uint32_t frames[] = {sizeof((frame *)0)->payload, sent, accepted, rejected};
    mb_log_restart();
    MB_LOG("frames", frames);
    MB_LOG("energest", energest);
    mb_log_numbers("end", NULL, 0);
    PROCESS_END();
}
