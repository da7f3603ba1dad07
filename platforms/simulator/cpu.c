/* Runs instructions. Their cycles are counted first, so a peripheral sees an access at the end of
 * the instruction that makes it. */
#include "alu.h"

#define INTERRUPT_CYCLES 6
#define LOW_POWER_BITS (FLAG_CPUOFF | FLAG_OSCOFF | FLAG_SCG0 | FLAG_SCG1)

INLINE unsigned load(sim *s, uint16_t address, int is_byte)
{
    const uint8_t *p = s->view.memory + address;

    if (__builtin_expect((is_ram(address) | (address >= FLASH_START)) & (is_byte | ~address), 1))
        return is_byte ? p[0] : (unsigned)(p[0] | p[1] << 8);
    return bus_read(s, address, is_byte);
}

INLINE void store(sim *s, uint16_t address, unsigned value, int is_byte)
{
    uint8_t *p = s->view.memory + address;

    if (__builtin_expect(is_ram(address) & (is_byte | ~address), 1)) {
        p[0] = (uint8_t)value;
        if (!is_byte)
            p[1] = (uint8_t)(value >> 8);
    } else {
        bus_write(s, address, value, is_byte);
    }
}

static void set_sp(sim *s, unsigned value)
{
    const uint16_t sp = (uint16_t)(value & 0xfffe);

    s->view.r[SP] = sp;
    s->lowest_sp = smaller(s->lowest_sp, sp);
    if (sp < s->view.stack_limit)
        stop(s, SIM_STACK_OVERFLOW, sp);
}

static void set_sr(sim *s, unsigned value)
{
    if ((value ^ s->view.r[SR]) & (FLAG_GIE | LOW_POWER_BITS)) {
        peripherals_sync(s);
        s->clocks.gates = value & LOW_POWER_BITS;
        s->next_check = 0;
    }
    s->view.r[SR] = value & 0x1ff;
}

/* Stops on the instruction that jumps astray, which says more than the address it reaches. */
static void set_pc(sim *s, unsigned value)
{
    if (value % 2 != 0)
        stop(s, SIM_ODD_ACCESS, value);
    else if (!is_ram(value) && value < FLASH_START)
        stop(s, SIM_BAD_FETCH, value);
    else
        s->view.r[PC] = (uint16_t)value;
}

static void set_register(sim *s, unsigned reg, unsigned value)
{
    if (reg == PC) {
        set_pc(s, value);
    } else if (reg == SP) {
        set_sp(s, value);
    } else if (reg == SR) {
        /* The instruction after EINT always runs before an interrupt. */
        if (value & ~(unsigned)s->view.r[SR] & FLAG_GIE)
            s->masked_until = s->view.cycles + 1;
        set_sr(s, value);
    } else if (reg != ZERO) {
        s->view.r[reg] = (uint16_t)value;
    }
}

static void push(sim *s, unsigned value, int is_byte)
{
    set_sp(s, s->view.r[SP] - 2u);
    store(s, s->view.r[SP], value, is_byte);
}

static unsigned pop(sim *s)
{
    s->view.r[SP] += 2;
    return load(s, (uint16_t)(s->view.r[SP] - 2), 0);
}

INLINE unsigned read_source(sim *s, const instruction *in, unsigned source_mode, int is_byte,
                            uint16_t *address)
{
    uint16_t *reg = &s->view.r[in->source_register];

    switch (source_mode) {
    case IN_REGISTER:
        return is_byte ? *reg & 0xffu : *reg;
    case CONSTANT:
        return is_byte ? in->source_word & 0xffu : in->source_word;
    case INDEXED:
        *address = (uint16_t)(*reg + in->source_word);
        return load(s, *address, is_byte);
    default:
        *address = *reg;
        *reg = (uint16_t)(*reg + (is_byte && in->source_register != SP ? 1 : 2));
        return load(s, *address, is_byte);
    }
}

/* Everything but PUSH, CALL, RETI and jumps. Unless `is_general`, r0 to r3 are not written. */
INLINE void calculate(sim *s, const instruction *in, unsigned op, unsigned source_mode,
                      int to_memory, int is_byte, int is_general)
{
    uint16_t *r = s->view.r, address = 0;
    const unsigned source = read_source(s, in, source_mode, is_byte, &address);
    unsigned reg = in->destination_register, old = 0;

    if (op < OP_MOV) {
        reg = in->source_register;
        to_memory = source_mode >= INDEXED;
        if (source_mode == CONSTANT && reg != PC)
            reg = ZERO;
    } else if (to_memory) {
        address = (uint16_t)(r[reg] + in->destination_word);
        if (op != OP_MOV)
            old = load(s, address, is_byte);
    } else {
        old = is_byte ? r[reg] & 0xffu : r[reg];
    }

    const unsigned result = compute(&r[SR], op, source, old, is_byte);
    if (op == OP_CMP || op == OP_BIT)
        return;
    if (to_memory)
        store(s, address, result, is_byte);
    else if (is_general)
        set_register(s, reg, result);
    else
        r[reg] = (uint16_t)result;
}

static void run_general(sim *s, const instruction *in)
{
    uint16_t address;

    if (in->op == OP_PUSH) {
        push(s, read_source(s, in, in->source_mode, in->is_byte, &address), in->is_byte);
    } else if (in->op == OP_CALL) {
        const unsigned target = read_source(s, in, in->source_mode, 0, &address);
        push(s, s->view.r[PC], 0);
        set_pc(s, target);
    } else if (in->op == OP_RETI) {
        set_sr(s, pop(s));
        set_pc(s, pop(s));
    } else if (in->op == OP_ILLEGAL) {
        stop(s, SIM_ILLEGAL_OPCODE, in->opcode);
    } else {
        calculate(s, in, in->op, in->source_mode, in->to_memory, in->is_byte, 1);
    }
}

/* Flash cannot change, so its instructions are decoded once; those in RAM, every time. */
static const instruction *decode_at(sim *s, uint16_t pc, instruction *scratch)
{
    instruction *in = pc >= FLASH_START ? &s->decoded[pc / 2] : scratch;

    if (pc < FLASH_START && !is_ram(pc))
        stop(s, SIM_BAD_FETCH, pc);
    decode(in, s->view.memory, pc);
    return in;
}

#define CASE(op, source, to_memory, is_byte)                 \
    case SHAPE(op, source, to_memory, is_byte):              \
        calculate(s, in, op, source, to_memory, is_byte, 0); \
        break;
#define SIZES(op, source, to_memory) CASE(op, source, to_memory, 0) CASE(op, source, to_memory, 1)
#define SOURCES(op, to_memory)        \
    SIZES(op, IN_REGISTER, to_memory) \
    SIZES(op, CONSTANT, to_memory)    \
    SIZES(op, INDEXED, to_memory) SIZES(op, POST_INCREMENT, to_memory)
#define ONE_OPERAND(op) SOURCES(op, 0)
#define TWO_OPERANDS(op) SOURCES(op, 0) SOURCES(op, 1)

/* Runs at least one instruction, and on until `next_check`. */
void cpu_run(sim *s)
{
    uint16_t pc = s->view.r[PC] & 0xfffe, current;
    uint64_t cycles = s->view.cycles;
    instruction scratch;

    do {
        const instruction *in = &s->decoded[pc / 2];
        if (__builtin_expect(in->length == 0, 0))
            in = decode_at(s, pc, &scratch);
        current = pc;
        pc = (uint16_t)(pc + in->length);
        s->view.cycles = cycles += in->cycles;

        switch (in->shape) {
            ONE_OPERAND(OP_RRC)
            ONE_OPERAND(OP_SWPB)
            ONE_OPERAND(OP_RRA)
            ONE_OPERAND(OP_SXT)
            TWO_OPERANDS(OP_MOV)
            TWO_OPERANDS(OP_ADD)
            TWO_OPERANDS(OP_ADDC)
            TWO_OPERANDS(OP_SUBC)
            TWO_OPERANDS(OP_SUB)
            TWO_OPERANDS(OP_CMP)
            TWO_OPERANDS(OP_DADD)
            TWO_OPERANDS(OP_BIT)
            TWO_OPERANDS(OP_BIC)
            TWO_OPERANDS(OP_BIS)
            TWO_OPERANDS(OP_XOR)
            TWO_OPERANDS(OP_AND)
        case SHAPE_JUMP:
            if (is_taken(in->source_register, s->view.r[SR]))
                pc = in->source_word;
            break;
        default:
            s->view.r[PC] = pc;
            run_general(s, in);
            pc = s->view.r[PC];
        }
    } while (cycles < s->next_check);
    s->view.r[PC] = pc;
    s->view.stop_pc = current;
}

void cpu_interrupt(sim *s, unsigned vector)
{
    push(s, s->view.r[PC], 0);
    push(s, s->view.r[SR], 0);
    set_sr(s, s->view.r[SR] & FLAG_SCG0);
    set_pc(s, load(s, (uint16_t)vector, 0));
    s->view.cycles += INTERRUPT_CYCLES;
}
