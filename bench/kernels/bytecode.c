/* A stack machine: a switch in a loop, and small calls that share a state on the stack. */
#include "kernel.h"

enum opcode { PUSH, DUPLICATE, SWAP, ADD, MULTIPLY, MIX, REPEAT, HALT };

struct state {
    unsigned *top, counter;
    unsigned stack[8];
};

static const unsigned char program[] = {PUSH, 1,    DUPLICATE, PUSH, 33,     MULTIPLY, SWAP,
                                        MIX,  PUSH, 101,       ADD,  REPEAT, 2,        HALT};

static void push(struct state *state, unsigned value)
{
    *state->top++ = value;
}

static unsigned pop(struct state *state)
{
    return *--state->top;
}

static unsigned run(unsigned counter)
{
    struct state state;
    state.top = state.stack;
    state.counter = counter;
    for (const unsigned char *next = program;;) {
        unsigned opcode = *next++, last = opcode == PUSH ? *next++ : pop(&state);
        switch (opcode) {
        case DUPLICATE: push(&state, last); break;
        case SWAP: {
            unsigned other = pop(&state);
            push(&state, last);
            last = other;
            break;
        }
        case ADD: last += pop(&state); break;
        case MULTIPLY: last *= pop(&state); break;
        case MIX: last = last >> 3 ^ pop(&state); break;
        case REPEAT: next = --state.counter ? program + *next : next + 1; break;
        case HALT: return last;
        default: break;
        }
        push(&state, last);
    }
}

int main(void)
{
    unsigned sum = 0;
    for (int round = 0; round < ROUNDS(300); round++)
        sum = sum * 31 + run(50 + round % 100);
    return status_of(sum);
}
