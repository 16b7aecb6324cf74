/*
 * Partition refinement, as in minimising an automaton. Functions with the same encoding start in one class,
 * on the optimistic assumption that their callees are equivalent too. Where they are not, the class is split,
 * and the callers of the functions that left it are checked again. The optimistic start is what lets
 * recursive functions be equivalent. Functions are only compared through a hash table, so a thousand similar
 * ones cost no more than a thousand different ones.
 */
#include "passes/mergefunc/classes.h"

#include "base/random.h"
#include "passes/mergefunc/encode.h"
#include "passes/support/faults.h"
#include "passes/utils/clone.h"

#include <llvm-c/Comdat.h>

DEFINE_FAULT(mergefunc_forgets_callers, "pf-mergefunc",
             "Split a class of functions, but not that of their callers");

struct class {
    const void *identity; /* by which callers know it */
    unsigned size;
    struct class *largest_part; /* while it is being split */
    value_vec functions;        /* filled at the end */
};

typedef VEC(struct member *) member_vec;

struct member {
    LLVMValueRef function;
    value_vec callees; /* its references, most of which are calls */
    member_vec callers;
    struct class *class, *next_class;
    bool is_pending;
};

struct partition {
    struct arena *arena;
    member_vec members;
    struct map member_of; /* by function */
};

static guint hash_words(gconstpointer key)
{
    const word_vec *words = key;
    uint64_t hash = 0;
    VEC_FOR_EACH(word, words)
        hash = hash_add(hash, *word);
    return (guint)hash;
}

static gboolean words_are_equal(gconstpointer first, gconstpointer second)
{
    const word_vec *a = first, *b = second;
    return a->count == b->count && memcmp(a->items, b->items, a->count * sizeof *a->items) == 0;
}

/* Counts one more member for the class that `classes` files under `key`. */
static struct class *join_class(struct arena *arena, GHashTable *classes, word_vec key)
{
    struct class *class = g_hash_table_lookup(classes, &key);
    if (!class) {
        class = ARENA_NEW(arena, struct class, 1);
        class->identity = class;
        g_hash_table_insert(classes, arena_copy(arena, &key, sizeof key), class);
    }
    class->size++;
    return class;
}

/*
 * An available_externally body is never emitted, and a local one in a comdat may be discarded with it. A body
 * that cannot be copied, as when the address of a block is taken, cannot be given up either.
 */
static bool may_be_merged(LLVMValueRef function)
{
    return LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage &&
           !(global_has_local_linkage(function) && LLVMGetComdat(function)) &&
           function_can_be_cloned(function);
}

/* Most functions have a hash of their own, and need never be encoded. */
static value_vec functions_that_share_a_hash(struct arena *arena, LLVMModuleRef module)
{
    struct map counts = {.arena = arena}, keys = {.arena = arena};
    FOR_EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function))
            continue;
        void *key = (void *)(uintptr_t)(structural_hash(function) | 1);
        map_put(&keys, function, key);
        map_insert(&counts, key)->number++;
    }
    value_vec functions = {0};
    FOR_EACH_FUNCTION(function, module)
        if (!LLVMIsDeclaration(function) && map_get_number(&counts, map_get(&keys, function), 0) > 1 &&
            may_be_merged(function))
            VEC_PUSH(arena, &functions, function);
    return functions;
}

static struct partition partition_by_encoding(struct arena *arena, LLVMModuleRef module)
{
    struct partition partition = {.arena = arena, .member_of = {.arena = arena}};
    struct encoder encoder = {arena, .layout = LLVMGetModuleDataLayout(module),
                              .plain_forms = {.arena = arena}, .address_follows = {.arena = arena}};
    g_autoptr(GHashTable) classes = g_hash_table_new(hash_words, words_are_equal);
    value_vec functions = functions_that_share_a_hash(arena, module);
    VEC_FOR_EACH(function, &functions) {
        struct encoding encoding = encode_function(&encoder, *function);
        struct member *member = ARENA_NEW(arena, struct member, 1);
        *member = (struct member){*function, encoding.references,
                                  .class = join_class(arena, classes, encoding.words)};
        VEC_PUSH(arena, &partition.members, member);
        map_put(&partition.member_of, *function, member);
    }
    arena_free(&encoder.scratch);
    return partition;
}

static void link_callers(struct partition *partition)
{
    VEC_FOR_EACH(caller, &partition->members) {
        VEC_FOR_EACH(function, &(*caller)->callees) {
            struct member *callee = map_get(&partition->member_of, *function);
            if (callee)
                VEC_PUSH(partition->arena, &callee->callers, *caller);
        }
    }
}

/* Its own class, and then those of its callees. A function that is no member is a class by itself. */
static word_vec classes_around(const struct partition *partition, const struct member *member)
{
    word_vec key = {0};
    VEC_PUSH(partition->arena, &key, (uintptr_t)member->class);
    VEC_FOR_EACH(function, &member->callees) {
        const struct member *callee = map_get(&partition->member_of, *function);
        VEC_PUSH(partition->arena, &key, (uintptr_t)(callee ? callee->class->identity : *function));
    }
    return key;
}

/* Groups the functions of the worklist by the classes of the functions that they refer to. */
static void choose_next_classes(const struct partition *partition, member_vec worklist)
{
    g_autoptr(GHashTable) parts = g_hash_table_new(hash_words, words_are_equal);
    VEC_FOR_EACH(pending, &worklist) {
        struct class *old = (*pending)->class;
        struct class *part = join_class(partition->arena, parts, classes_around(partition, *pending));
        old->size--;
        if (!old->largest_part || part->size > old->largest_part->size)
            old->largest_part = part;
        (*pending)->next_class = part;
        (*pending)->is_pending = false;
    }
}

/* Where all leave a class, the largest part takes over its identity, so that its callers are not disturbed.
 */
static member_vec move_to_next_classes(struct arena *arena, member_vec worklist)
{
    member_vec renamed = {0};
    VEC_FOR_EACH(pending, &worklist) {
        struct class *old = (*pending)->class, *part = (*pending)->next_class;
        if (old->size > 0)
            old->largest_part = NULL;
        if (part == old->largest_part)
            part->identity = old->identity;
        else
            VEC_PUSH(arena, &renamed, *pending);
        (*pending)->class = part;
    }
    return renamed;
}

static member_vec callers_to_recheck(struct arena *arena, member_vec callees)
{
    member_vec worklist = {0};
    VEC_FOR_EACH(callee, &callees) {
        VEC_FOR_EACH(caller, &(*callee)->callers) {
            if ((*caller)->is_pending || (*caller)->class->size == 1)
                continue;
            (*caller)->is_pending = true;
            VEC_PUSH(arena, &worklist, *caller);
        }
    }
    return worklist;
}

equivalence_classes find_equivalent_functions(struct arena *arena, LLVMModuleRef module)
{
    struct partition partition = partition_by_encoding(arena, module);
    if (!FAULT(mergefunc_forgets_callers))
        link_callers(&partition);
    for (member_vec worklist = partition.members; worklist.count;) {
        choose_next_classes(&partition, worklist);
        worklist = callers_to_recheck(arena, move_to_next_classes(arena, worklist));
    }
    equivalence_classes sets = {0};
    VEC_FOR_EACH(member, &partition.members)
        VEC_PUSH(arena, &(*member)->class->functions, (*member)->function);
    VEC_FOR_EACH(member, &partition.members)
        if ((*member)->class->size > 1 && (*member)->class->functions.items[0] == (*member)->function)
            VEC_PUSH(arena, &sets, (*member)->class->functions);
    return sets;
}
