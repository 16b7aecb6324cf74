/* Starting and stopping runs, and the services that every part of the machine needs. */
#include "oracles/interp/machine.h"

#include <sys/resource.h>

enum { SMALLEST_BLOCK_BYTES = 32, MAX_CHOSEN_BITS = 4 };

struct large_block {
    struct large_block *next, **link;
    _Alignas(16) char data[];
};

struct machine *machine_new(void)
{
    return g_new0(struct machine, 1);
}

static void free_large_blocks(struct machine *m)
{
    while (m->large_blocks) {
        struct large_block *next = m->large_blocks->next;
        g_free(m->large_blocks);
        m->large_blocks = next;
    }
}

void machine_free(struct machine *m)
{
    free_large_blocks(m);
    arena_free(&m->arena);
    g_free(m->block_last_run);
    g_free(m);
}

/* Two machines, their records and LLVM must all fit under `ulimit -v`. */
static uint64_t memory_limit_bytes(bool is_standalone)
{
    static struct rlimit address_space;
    if (!address_space.rlim_cur)
        getrlimit(RLIMIT_AS, &address_space);
    return is_standalone ? MIN((uint64_t)4 << 30, address_space.rlim_cur / 4)
                         : MIN((uint64_t)512 << 20, address_space.rlim_cur / 12);
}

enum stop machine_run(struct machine *m, const struct setup *setup,
                      void (*body)(struct machine *m, void *context), void *context)
{
    free_large_blocks(m);
    arena_reset(&m->arena);
    memset(m, 0, offsetof(struct machine, arena));
    m->setup = *setup;
    m->program = setup->symbol_map->programs[setup->side];
    m->fuel = setup->fuel;

    m->random.state = setup->input->world.seed;
    m->limit_bytes = memory_limit_bytes(setup->is_standalone);
    m->pools = ARENA_NEW(&m->arena, struct frame_pool, m->program->functions.count);
    m->unenforced = m->program->unenforced;
    m->choices.count = 0;
    m->run_number++;
    if (m->block_capacity < m->program->block_count) {
        g_free(m->block_last_run);
        m->block_capacity = m->program->block_count;
        m->block_last_run = g_new0(uint64_t, m->block_capacity);
    }
    jmp_buf exit;
    m->exit = &exit;
    if (!_setjmp(exit))
        body(m, context);
    m->exit = NULL;
    return m->stop;
}

static struct origin here(const struct machine *m, const char *why)
{
    return (struct origin){
        .why = why, .function = m->frame && m->op ? m->frame->function : NULL, .op = m->op};
}

void stop_run_at(struct machine *m, enum stop stop, struct origin origin)
{
    m->stop = stop;
    m->stopped_at = origin;
    _longjmp(*m->exit, 1);
}

void stop_run(struct machine *m, enum stop stop, const char *why)
{
    stop_run_at(m, stop, here(m, why));
}

void undefined(struct machine *m, const char *why)
{
    stop_run(m, STOP_UNDEFINED, why);
}

void undefined_by_poison(struct machine *m, uint32_t tag, const char *why)
{
    m->stopping_poison = tag & TAG_POISON ? tag : 0;
    undefined(m, why);
}

void stop_unmodelled(struct machine *m, enum unmodelled what)
{
    stop_unmodelled_as(m, what, unmodelled_reason(what));
}

void stop_unmodelled_as(struct machine *m, enum unmodelled what, const char *reason)
{
    m->is_blocked = unmodelled_effect(what) == STOPS_RUN;
    stop_run(m, what == UNMODELLED_OUT_OF_FUEL ? STOP_OUT_OF_FUEL : STOP_UNMODELLED, reason);
}

void mark_unmodelled(struct machine *m, enum unmodelled what)
{
    if (!m->weakened_by && (m->setup.is_source || unmodelled_effect(what) == WEAKENS_RUN))
        m->weakened_by = what;
}

uint32_t new_poison(struct machine *m, const char *why)
{
    struct origin origin = here(m, why);
    if (!m->origins.count) {
        VEC_PUSH(&m->arena, &m->origins, (struct origin){0});
        VEC_PUSH(&m->arena, &m->origins, (struct origin){0});
        VEC_PUSH(&m->arena, &m->origins, (struct origin){0});
    }
    for (uint32_t i = m->origins.count - 1; i > ORIGIN_INPUT && i + 16 > m->origins.count; i--)
        if (m->origins.items[i].op == origin.op && m->origins.items[i].why == why)
            return TAG_POISON | tag_of(i);
    if (m->origins.count == MAX_ORIGINS)
        return TAG_POISON | tag_of(ORIGIN_UNKNOWN);
    VEC_PUSH(&m->arena, &m->origins, origin);
    return TAG_POISON | tag_of(m->origins.count - 1);
}

uint32_t undef_tag(const struct machine *m)
{
    return m->setup.relaxations & RELAX_UNDEF ? TAG_POISON : TAG_UNDEF;
}

uint32_t choose(struct machine *m, uint32_t width)
{
    struct choices *choices = &m->choices;
    if (width < 2)
        return 0;
    m->activity++;
    uint32_t index = choices->count++;
    if (index >= MAX_CHOICES)
        return 0;
    choices->widths[index] = width;
    if (index >= choices->planned)
        choices->ways[index] = 0;
    return choices->ways[index];
}

bool choices_advance(struct choices *choices)
{
    for (choices->planned = MIN(choices->count, MAX_CHOICES); choices->planned; choices->planned--)
        if (++choices->ways[choices->planned - 1] < choices->widths[choices->planned - 1])
            return true;
    return false;
}

uint64_t pick_bits(struct machine *m, uint32_t word, uint32_t width)
{
    m->has_picked = true;
    switch (m->setup.input->world.policy) {
    case POLICY_ZERO: return 0;
    case POLICY_ONES: return UINT64_MAX;
    case POLICY_SIGN: return word == (width - 1) / 64 ? (uint64_t)1 << (width - 1) % 64 : 0;
    default: break;
    }
    m->activity++;
    uint64_t bits = random_next(&m->random);
    return bits % 4 ? random_next(&m->random) : bits & 4 ? UINT64_MAX : bits >> 62;
}

bool deviates(struct machine *m)
{
    if (m->setup.is_source)
        return false;
    m->has_picked = true;
    return m->setup.input->world.policy == POLICY_ONES || m->setup.input->world.policy == POLICY_RANDOM;
}

void pick_value(struct machine *m, struct slot *scalar, uint32_t width)
{
    for (uint32_t i = 0; i < slots_for(width); i++) {
        uint64_t mask = slot_mask(&scalar[i]);
        if (!mask)
            continue;
        scalar[i].bits = (scalar[i].bits & ~mask) | (pick_bits(m, i, width) & mask);
        scalar[i].tag &= ~(uint32_t)TAG_UNCERTAIN;
    }
}

uint64_t definite(struct machine *m, struct slot *slot, const char *use)
{
    if (!(slot->tag & TAG_STATE))
        return slot->bits;
    if (!(slot->tag & TAG_FREE)) {
        char *why = arena_alloc_raw(&m->arena, strlen(use) + sizeof " poison");
        g_stpcpy(g_stpcpy(why, use), slot->tag & TAG_POISON ? " poison" : " undef");
        undefined_by_poison(m, slot->tag, why);
    }
    int count = __builtin_popcountll(slot->mask);
    if (count > MAX_CHOSEN_BITS)
        stop_unmodelled(m, UNMODELLED_FREE_ADDRESS);
    uint32_t way = choose(m, 1u << count);
    for (uint64_t rest = slot->mask; rest; rest &= rest - 1, way >>= 1)
        slot->bits ^= way & 1 ? rest & -rest : 0;
    slot->tag &= ~(uint32_t)TAG_FREE;
    slot->facts = 0;
    return slot->bits;
}

static unsigned class_of(uint64_t size_bytes)
{
    return size_bytes <= SMALLEST_BLOCK_BYTES ? 0 : g_bit_storage((size_bytes - 1) / SMALLEST_BLOCK_BYTES);
}

void *block_new(struct machine *m, uint64_t size_bytes)
{
    unsigned class = class_of(size_bytes);
    if (class < BLOCK_CLASSES && m->idle_blocks[class]) {
        void **block = m->idle_blocks[class];
        m->idle_blocks[class] = *block;
        return block;
    }
    if (class < BLOCK_CLASSES) {
        count_memory(m, (uint64_t)SMALLEST_BLOCK_BYTES << class);
        return arena_alloc_raw(&m->arena, (size_t)SMALLEST_BLOCK_BYTES << class);
    }
    count_memory(m, size_bytes);
    struct large_block *block = g_try_malloc(sizeof *block + size_bytes);
    if (!block)
        stop_unmodelled(m, UNMODELLED_MEMORY_LIMIT);
    *block = (struct large_block){.next = m->large_blocks, .link = &m->large_blocks};
    if (block->next)
        block->next->link = &block->next;
    m->large_blocks = block;
    return block->data;
}

void block_free(struct machine *m, void *block, uint64_t size_bytes)
{
    unsigned class = class_of(size_bytes);
    if (class < BLOCK_CLASSES) {
        *(void **)block = m->idle_blocks[class];
        m->idle_blocks[class] = block;
        return;
    }
    struct large_block *large = (struct large_block *)((char *)block - offsetof(struct large_block, data));
    if (large->next)
        large->next->link = large->link;
    *large->link = large->next;
    m->used_bytes -= size_bytes;
    g_free(large);
}
