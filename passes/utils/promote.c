/*
 * SSA construction after Cytron and others, for one variable at a time.
 *
 * A *site* is a block that accesses the variable, or one where two of its values may meet: those are the
 * iterated dominance frontier of the blocks that store. Any other block changes nothing, so a block starts
 * with the value that its nearest dominating site ends with, unless it is itself a meeting point. The sites
 * are visited in the preorder of the dominator tree, and a phi is built only when something asks for it.
 */
#include "passes/utils/promote.h"

#include "ir/attributes.h"
#include "ir/edit.h"
#include "passes/support/faults.h"
#include "passes/utils/effects.h"

#include <stdlib.h>

DEFINE_FAULT(promote_uninitialised_is_poison, "pf-sroa", "Read poison from memory that was never written");
DEFINE_FAULT(promote_ignores_volatile, "pf-sroa", "Promote an alloca that has volatile accesses");

struct site {
    const struct node *node;
    value_vec accesses;
    bool is_meeting;     /* different values may arrive here */
    bool defines;        /* it stores, or is a meeting point */
    LLVMValueRef stored; /* by its last store so far */
    LLVMValueRef phi;    /* at a meeting point, once asked for */
    struct site *above;  /* the nearest other site that dominates it and defines */
};

/* From this preorder number on, until the next stretch, `site` is the nearest one that defines. */
struct stretch {
    uint32_t first;
    struct site *site;
};

struct promoter {
    const struct cfg *cfg;
    node_vec *frontiers; /* by node number; NULL until a variable needs phis */
};

struct variable {
    struct promoter *promoter;
    struct arena *arena;
    LLVMValueRef alloca, uninitialised;
    bool crosses_blocks; /* some load reads a value from another block */
    struct map site_of;  /* by node */
    VEC(struct site *) sites;
    VEC(struct stretch) stretches;
    VEC(struct site *) with_phi;
};

static bool starts_lifetime(LLVMValueRef inst)
{
    return inst_is_intrinsic(inst, "llvm.lifetime.start");
}

bool alloca_is_promotable(LLVMValueRef alloca)
{
    FOR_EACH_USE(use, alloca) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_store = LLVMIsAStoreInst(user) && use_operand_index(use) == 1;
        if (is_store || LLVMIsALoadInst(user)) {
            if (LLVMTypeOf(is_store ? operand(user, 0) : user) != LLVMGetAllocatedType(alloca) ||
                (!inst_is_simple_access(user) && !FAULT(promote_ignores_volatile)))
                return false;
        } else if (inst_opcode(user) != LLVMCall || !inst_is_lifetime_marker(user) ||
                   LLVMGetNumOperandBundles(user)) {
            return false;
        }
    }
    return true;
}

/* The frontier of a block is where its dominance ends: the blocks that it leads to but does not rule. */
static node_vec *compute_frontiers(const struct cfg *cfg)
{
    node_vec *frontiers = ARENA_NEW(cfg->arena, node_vec, cfg->order.count);
    VEC_FOR_EACH(join, &cfg->order) {
        FOR_EACH_PRED(pred, (*join)->block) {
            for (struct node *up = cfg_node(cfg, pred); up && up != (*join)->dominator; up = up->dominator) {
                node_vec *frontier = &frontiers[up->number];
                if (frontier->count && VEC_LAST(frontier) == *join)
                    break;
                VEC_PUSH(cfg->arena, frontier, *join);
            }
        }
    }
    return frontiers;
}

static struct site *site_at(struct variable *variable, const struct node *node)
{
    struct map_entry *entry = map_insert(&variable->site_of, node);
    if (!entry->pointer) {
        struct site *site = entry->pointer = ARENA_NEW(variable->arena, struct site, 1);
        site->node = node;
        VEC_PUSH(variable->arena, &variable->sites, site);
    }
    return entry->pointer;
}

/* Accesses that cannot run, and ends of the lifetime, are erased at once. */
static void find_accesses(struct variable *variable)
{
    FOR_EACH_USE_SAFE(use, variable->alloca) {
        LLVMValueRef user = LLVMGetUser(use);
        const struct node *node = cfg_node(variable->promoter->cfg, inst_block(user));
        if (!node || (inst_is_call(user) && !starts_lifetime(user))) {
            inst_erase_with_uses(user);
            continue;
        }
        struct site *site = site_at(variable, node);
        VEC_PUSH(variable->arena, &site->accesses, user);
        site->defines |= !LLVMIsALoadInst(user);
    }
}

static int compare_positions(const void *a, const void *b)
{
    return inst_comes_before(*(const LLVMValueRef *)a, *(const LLVMValueRef *)b) ? -1 : 1;
}

static void sort_accesses(struct variable *variable)
{
    VEC_FOR_EACH(site, &variable->sites) {
        value_vec *accesses = &(*site)->accesses;
        qsort(accesses->items, accesses->count, sizeof *accesses->items, compare_positions);
        variable->crosses_blocks |= LLVMIsALoadInst(accesses->items[0]) != NULL;
    }
}

static void find_meeting_points(struct variable *variable)
{
    struct promoter *promoter = variable->promoter;
    if (!promoter->frontiers)
        promoter->frontiers = compute_frontiers(promoter->cfg);
    VEC(struct site *) work = {0};
    VEC_FOR_EACH(site, &variable->sites)
        if ((*site)->defines)
            VEC_PUSH(variable->arena, &work, *site);
    while (work.count) {
        const node_vec *frontier = &promoter->frontiers[VEC_POP(&work)->node->number];
        VEC_FOR_EACH(node, frontier) {
            struct site *meeting = site_at(variable, *node);
            if (!meeting->defines)
                VEC_PUSH(variable->arena, &work, meeting);
            meeting->defines = meeting->is_meeting = true;
        }
    }
}

static int compare_preorder(const void *a, const void *b)
{
    const struct site *x = *(struct site *const *)a, *y = *(struct site *const *)b;
    return x->node->dominated.first < y->node->dominated.first ? -1 : 1;
}

/* Climbs from `site` past all whose subtree ends by preorder number `number`. */
static struct site *leave_subtrees(struct variable *variable, struct site *site, uint32_t number)
{
    for (; site && site->node->dominated.end <= number; site = site->above)
        VEC_PUSH(variable->arena, &variable->stretches,
                 (struct stretch){site->node->dominated.end, site->above});
    return site;
}

static void nest_sites(struct variable *variable)
{
    qsort(variable->sites.items, variable->sites.count, sizeof(struct site *), compare_preorder);
    struct site *innermost = NULL;
    VEC_PUSH(variable->arena, &variable->stretches, (struct stretch){0});
    VEC_FOR_EACH(site, &variable->sites) {
        uint32_t first = (*site)->node->dominated.first;
        (*site)->above = innermost = leave_subtrees(variable, innermost, first);
        if ((*site)->defines)
            VEC_PUSH(variable->arena, &variable->stretches, (struct stretch){first, innermost = *site});
    }
    leave_subtrees(variable, innermost, UINT32_MAX);
}

static struct site *nearest_definition(const struct variable *variable, const struct node *node)
{
    uint32_t low = 0, high = variable->stretches.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(variable->stretches.items[middle].first <= node->dominated.first ? &low : &high) = middle;
    }
    return variable->stretches.items[low].site;
}

/* The value after those accesses of a defining site that have been replaced so far. */
static LLVMValueRef current_value(struct variable *variable, struct site *site)
{
    if (site && !site->stored && !site->is_meeting)
        site = site->above;
    if (!site)
        return variable->uninitialised;
    if (site->stored)
        return site->stored;
    if (!site->phi) {
        site->phi =
            phi_new(site->node->block, LLVMTypeOf(variable->uninitialised), value_name(variable->alloca));
        VEC_PUSH(variable->arena, &variable->with_phi, site);
    }
    return site->phi;
}

/* A stored value that is a load of this variable dominates its store, so it has been replaced by now. */
static void replace_accesses(struct variable *variable, struct site *site)
{
    VEC_FOR_EACH(access, &site->accesses) {
        if (LLVMIsALoadInst(*access)) {
            inst_replace_and_erase(*access, current_value(variable, site));
            continue;
        }
        /* A new lifetime forgets the old value, which might be poison and so could not stand for undef. */
        site->stored = LLVMIsAStoreInst(*access) ? operand(*access, 0) : variable->uninitialised;
        debug_declares_add_value(variable->alloca, site->stored, *access);
        LLVMInstructionEraseFromParent(*access);
    }
}

/* Filling a phi may ask for more of them. */
static void fill_phis(struct variable *variable)
{
    for (uint32_t i = 0; i < variable->with_phi.count; i++) {
        const struct site *site = variable->with_phi.items[i];
        FOR_EACH_PRED(pred, site->node->block) {
            const struct node *from = cfg_node(variable->promoter->cfg, pred);
            LLVMValueRef value = from ? current_value(variable, nearest_definition(variable, from))
                                      : LLVMGetPoison(LLVMTypeOf(site->phi));
            phi_add_entry(site->phi, value, pred);
        }
    }
}

/* Undef is a value like any other here: a phi of undef and poison is not poison. */
static LLVMValueRef only_value(LLVMValueRef phi)
{
    LLVMValueRef only = NULL;
    for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
        LLVMValueRef value = LLVMGetIncomingValue(phi, i);
        if (value != phi && only && value != only)
            return NULL;
        only = value == phi ? only : value;
    }
    return only;
}

/* The last phis to be asked for feed the earlier ones, so they are looked at first. */
static void finish_phis(struct variable *variable)
{
    while (variable->with_phi.count) {
        LLVMValueRef phi = VEC_POP(&variable->with_phi)->phi, only = only_value(phi);
        LLVMValueRef position =
            value_has_debug_uses(variable->alloca) ? block_insertion_point(inst_block(phi)) : NULL;
        if (only)
            inst_replace_and_erase(phi, only);
        else if (position)
            debug_declares_add_value(variable->alloca, phi, position);
    }
}

static void promote(struct variable *variable)
{
    if (variable->crosses_blocks)
        find_meeting_points(variable);
    if (variable->sites.count)
        nest_sites(variable);
    VEC_FOR_EACH(site, &variable->sites)
        replace_accesses(variable, *site);
    fill_phis(variable);
    finish_phis(variable);
    debug_declares_erase(variable->alloca);
    LLVMInstructionEraseFromParent(variable->alloca);
}

/* LLVM renumbers a block after each insertion, so all accesses are sorted before the first phi goes in. */
void promote_allocas(const struct cfg *cfg, value_vec allocas)
{
    g_auto(scoped_arena) arena = {0};
    struct promoter promoter = {.cfg = cfg};
    struct variable *variables = ARENA_NEW(&arena, struct variable, allocas.count);
    for (uint32_t i = 0; i < allocas.count; i++) {
        LLVMTypeRef type = LLVMGetAllocatedType(allocas.items[i]);
        variables[i] = (struct variable){
            .promoter = &promoter,
            .arena = &arena,
            .alloca = allocas.items[i],
            .uninitialised =
                FAULT(promote_uninitialised_is_poison) ? LLVMGetPoison(type) : LLVMGetUndef(type),
            .site_of = {.arena = &arena},
        };
        find_accesses(&variables[i]);
        sort_accesses(&variables[i]);
    }
    for (uint32_t i = 0; i < allocas.count; i++)
        promote(&variables[i]);
}
