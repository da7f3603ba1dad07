/* For stream ciphers whose shift registers can be clocked 16 steps at a time. */
#ifndef MB_SHIFT_REGISTER_H
#define MB_SHIFT_REGISTER_H

#include <stddef.h>
#include <stdint.h>

/* A register is an array of words with its oldest bit at the low end of word 0. This gives the 16
 * bits from `position` up: what a tap there sees over the next 16 steps. */
static inline uint16_t mb_register_tap(const uint16_t *words, unsigned position)
{
    const unsigned word = position / 16, bit = position % 16;
    if (bit == 0)
        return words[word];
    return (uint16_t)(words[word] >> bit | (unsigned)words[word + 1] << (16 - bit));
}

static inline void mb_register_shift(uint16_t *words, size_t count, uint16_t newest)
{
    for (size_t i = 0; i + 1 < count; i++)
        words[i] = words[i + 1];
    words[count - 1] = newest;
}

/* The half of a key-stream word that a piece of odd length leaves over. */
typedef struct {
    uint8_t byte;
    uint8_t is_held;
} mb_spare_byte;

/* XORs `in` with the words that `next_word(cipher)` gives, low byte first. */
static inline void mb_xor_words(uint16_t (*next_word)(void *), void *cipher, mb_spare_byte *spare,
                                uint8_t *out, const uint8_t *in, size_t bytes)
{
    while (bytes--) {
        uint8_t stream = spare->byte;
        if (!spare->is_held) {
            const uint16_t word = next_word(cipher);
            stream = (uint8_t)word;
            spare->byte = (uint8_t)(word >> 8);
        }
        spare->is_held ^= 1;
        *out++ = *in++ ^ stream;
    }
}

#endif
