/* What libstdc++'s trees, lists and hash tables keep out of their headers. */
#include "base/random.h"
#include "oracles/interp/libc/hosted.h"
#include "oracles/interp/trace/external_model.h"

/*
 * A red-black tree hangs from a header, which is red and stands for end(). The header's parent is the root,
 * and its children are the least and the greatest node. The algorithms are the textbook ones.
 */
enum { COLOR = 0, PARENT = 8, CHILDREN = 16 };
enum { RED, BLACK };
enum { LEFT, RIGHT };

struct tree {
    struct machine *m;
    struct slot header;
};

static struct slot parent_of(struct machine *m, struct slot node)
{
    return load_pointer(m, node, PARENT);
}

static struct slot child_of(struct machine *m, struct slot node, bool side)
{
    return load_pointer(m, node, CHILDREN + 8 * side);
}

static bool side_of(struct machine *m, struct slot parent, struct slot node)
{
    return child_of(m, parent, LEFT).bits != node.bits;
}

static bool is_red(struct machine *m, struct slot node)
{
    return node.bits && load_number(m, node, COLOR, 4) == RED;
}

static void paint(struct machine *m, struct slot node, unsigned color)
{
    store_number(m, node, COLOR, 4, color);
}

static void attach(struct machine *m, struct slot parent, bool side, struct slot child)
{
    store_pointer(m, parent, CHILDREN + 8 * side, child);
    if (child.bits)
        store_pointer(m, child, PARENT, parent);
}

static struct slot outermost(struct machine *m, struct slot node, bool side)
{
    while (child_of(m, node, side).bits)
        node = child_of(m, node, side);
    return node;
}

static bool is_header(struct machine *m, struct slot node)
{
    return is_red(m, node) && parent_of(m, parent_of(m, node)).bits == node.bits;
}

static struct slot neighbour(struct machine *m, struct slot node, bool side)
{
    if (is_header(m, node))
        return child_of(m, node, !side);
    if (child_of(m, node, side).bits)
        return outermost(m, child_of(m, node, side), !side);
    struct slot parent = parent_of(m, node);
    for (; !is_header(m, parent) && side_of(m, parent, node) == side; parent = parent_of(m, node))
        node = parent;
    return parent;
}

static void step_iterator(struct machine *m, const struct call *call)
{
    *call->result = neighbour(m, pointer_argument(m, call, 0), variant_of(call));
}

/* Hangs `other`, which may be null, where `node` hangs. */
static void transplant(const struct tree *t, struct slot node, struct slot other)
{
    struct slot parent = parent_of(t->m, node);
    store_pointer(t->m, parent,
                  parent.bits == t->header.bits ? PARENT : CHILDREN + 8 * side_of(t->m, parent, node), other);
    if (other.bits)
        store_pointer(t->m, other, PARENT, parent);
}

/* The node goes down to that side. */
static void rotate(const struct tree *t, struct slot node, bool side)
{
    struct slot risen = child_of(t->m, node, !side);
    transplant(t, node, risen);
    attach(t->m, node, !side, child_of(t->m, risen, side));
    attach(t->m, risen, side, node);
}

static void balance_after_insertion(const struct tree *t, struct slot node)
{
    struct machine *m = t->m;
    for (struct slot parent; (parent = parent_of(m, node)).bits != t->header.bits && is_red(m, parent);) {
        struct slot grandparent = parent_of(m, parent);
        bool side = side_of(m, grandparent, parent);
        struct slot uncle = child_of(m, grandparent, !side);
        paint(m, grandparent, RED);
        if (!is_red(m, uncle)) {
            if (side_of(m, parent, node) != side)
                rotate(t, parent, side);
            paint(m, child_of(m, grandparent, side), BLACK);
            rotate(t, grandparent, !side);
            break;
        }
        paint(m, parent, BLACK);
        paint(m, uncle, BLACK);
        node = grandparent;
    }
    paint(m, parent_of(m, t->header), BLACK);
}

static void insert_node(struct machine *m, const struct call *call)
{
    bool side = !definite_argument(m, call, 0);
    struct slot node = pointer_argument(m, call, 1), parent = pointer_argument(m, call, 2);
    struct tree t = {.m = m, .header = pointer_argument(m, call, 3)};
    bool is_first = parent.bits == t.header.bits;
    paint(m, node, RED);
    for (unsigned end = LEFT; end <= RIGHT; end++) {
        attach(m, node, end, slot_of(0));
        if (is_first || (end == side && child_of(m, t.header, end).bits == parent.bits))
            store_pointer(m, t.header, CHILDREN + 8 * end, node);
    }
    store_pointer(m, node, PARENT, parent);
    store_pointer(m, parent, is_first ? PARENT : CHILDREN + 8 * side, node);
    balance_after_insertion(&t, node);
}

/* The paths through `node`, which may be null, lack one black node. */
static void balance_after_removal(const struct tree *t, struct slot node, struct slot parent)
{
    struct machine *m = t->m;
    for (; parent.bits != t->header.bits && !is_red(m, node); node = parent, parent = parent_of(m, node)) {
        bool side = side_of(m, parent, node);
        if (is_red(m, child_of(m, parent, !side))) {
            paint(m, child_of(m, parent, !side), BLACK);
            paint(m, parent, RED);
            rotate(t, parent, side);
        }
        struct slot sibling = child_of(m, parent, !side);
        if (!is_red(m, child_of(m, sibling, LEFT)) && !is_red(m, child_of(m, sibling, RIGHT))) {
            paint(m, sibling, RED);
            continue;
        }
        if (!is_red(m, child_of(m, sibling, !side))) {
            rotate(t, sibling, !side);
            sibling = child_of(m, parent, !side);
        }
        paint(m, sibling, is_red(m, parent) ? RED : BLACK);
        paint(m, parent, BLACK);
        paint(m, child_of(m, sibling, !side), BLACK);
        rotate(t, parent, side);
        return;
    }
    if (node.bits)
        paint(m, node, BLACK);
}

static void remove_node(struct machine *m, const struct call *call)
{
    struct slot node = *call->result = pointer_argument(m, call, 0);
    struct tree t = {.m = m, .header = pointer_argument(m, call, 1)};
    for (unsigned end = LEFT; end <= RIGHT; end++)
        if (child_of(m, t.header, end).bits == node.bits)
            store_pointer(m, t.header, CHILDREN + 8 * end, neighbour(m, node, !end));
    /* A node with two children gives its place to its successor, which has at most one. */
    bool has_two = child_of(m, node, LEFT).bits && child_of(m, node, RIGHT).bits;
    struct slot unlinked = has_two ? neighbour(m, node, RIGHT) : node, parent = parent_of(m, unlinked),
                child = child_of(m, unlinked, !child_of(m, unlinked, LEFT).bits);
    bool was_red = is_red(m, unlinked);
    transplant(&t, unlinked, child);
    if (has_two) {
        transplant(&t, node, unlinked);
        attach(m, unlinked, LEFT, child_of(m, node, LEFT));
        attach(m, unlinked, RIGHT, child_of(m, node, RIGHT));
        paint(m, unlinked, is_red(m, node) ? RED : BLACK);
    }
    if (!was_red)
        balance_after_removal(&t, child, parent.bits == node.bits ? unlinked : parent);
}

/* A list is a ring. */
enum { NEXT = 0, PREVIOUS = 8 };

static void link_nodes(struct machine *m, struct slot first, struct slot second)
{
    store_pointer(m, first, NEXT, second);
    store_pointer(m, second, PREVIOUS, first);
}

/* Puts the nodes from `first` to `last` before `position`. */
static void link_range(struct machine *m, struct slot position, struct slot first, struct slot last)
{
    link_nodes(m, load_pointer(m, position, PREVIOUS), first);
    link_nodes(m, last, position);
}

static void hook(struct machine *m, const struct call *call)
{
    struct slot node = pointer_argument(m, call, 0);
    link_range(m, pointer_argument(m, call, 1), node, node);
}

static void unhook(struct machine *m, const struct call *call)
{
    struct slot node = pointer_argument(m, call, 0);
    link_nodes(m, load_pointer(m, node, PREVIOUS), load_pointer(m, node, NEXT));
}

static void transfer(struct machine *m, const struct call *call)
{
    struct slot position = pointer_argument(m, call, 0), first = pointer_argument(m, call, 1),
                end = pointer_argument(m, call, 2), last = load_pointer(m, end, PREVIOUS);
    if (position.bits == end.bits || first.bits == end.bits)
        return;
    link_nodes(m, load_pointer(m, first, PREVIOUS), end);
    link_range(m, position, first, last);
}

static void reverse(struct machine *m, const struct call *call)
{
    struct slot node = pointer_argument(m, call, 0);
    do {
        struct slot next = load_pointer(m, node, NEXT);
        store_pointer(m, node, NEXT, load_pointer(m, node, PREVIOUS));
        store_pointer(m, node, PREVIOUS, next);
        node = next;
    } while (node.bits != call->arguments[0]->bits);
}

static void swap_lists(struct machine *m, const struct call *call)
{
    struct slot heads[2], firsts[2], lasts[2];
    for (uint32_t i = 0; i < 2; i++) {
        heads[i] = pointer_argument(m, call, i);
        firsts[i] = load_pointer(m, heads[i], NEXT);
        lasts[i] = load_pointer(m, heads[i], PREVIOUS);
    }
    for (uint32_t i = 0; i < 2; i++) {
        link_nodes(m, heads[i], heads[i]);
        if (firsts[!i].bits != heads[!i].bits)
            link_range(m, heads[i], firsts[!i], lasts[!i]);
    }
}

/* The policy of a hash table: its greatest load, and the number of elements that fit without more buckets. */
enum { LOAD_FACTOR = 0, NEXT_RESIZE = 8, LEAST_GROWN_BUCKETS = 12 };

static double load_factor(struct machine *m, struct slot policy)
{
    uint32_t bits = (uint32_t)load_number(m, policy, LOAD_FACTOR, 4);
    float factor;
    memcpy(&factor, &bits, sizeof factor);
    if (!(factor > 1e-6 && factor < 1e6))
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    return factor;
}

static uint64_t choose_bucket_count(struct machine *m, struct slot policy, double least)
{
    if (least > (double)m->limit_bytes)
        stop_unmodelled(m, UNMODELLED_MEMORY_LIMIT);
    uint64_t prime = MAX((uint64_t)least, 2);
    for (uint64_t divisor = 2; divisor * divisor <= prime; divisor++)
        if (prime % divisor == 0) {
            prime++;
            divisor = 1;
        }
    store_number(m, policy, NEXT_RESIZE, 8, (uint64_t)((double)prime * load_factor(m, policy)));
    return prime;
}

static void next_bucket_count(struct machine *m, const struct call *call)
{
    return_number(
        call, choose_bucket_count(m, pointer_argument(m, call, 0), (double)definite_argument(m, call, 1)));
}

static void needs_rehash(struct machine *m, const struct call *call)
{
    struct slot policy = pointer_argument(m, call, 0);
    double buckets = (double)definite_argument(m, call, 1),
           needed = (double)(definite_argument(m, call, 2) + definite_argument(m, call, 3)) /
                    load_factor(m, policy);
    bool grows = needed > buckets || buckets == 1;
    call->result[0] = slot_of(grows);
    call->result[1] = slot_of(
        grows ? choose_bucket_count(m, policy, MAX(MAX(needed + 1, 2 * buckets), LEAST_GROWN_BUCKETS)) : 0);
}

static void hash_characters(struct machine *m, const struct call *call)
{
    uint64_t hash = definite_argument(m, call, 2), count = definite_argument(m, call, 1);
    for (uint64_t i = 0; i < count; i++)
        hash = hash_add(hash, read_byte(m, call->arguments[0], i));
    return_number(call, hash_finish(hash));
}

/* clang-format off */
const struct libc_function cxx_containers[] = {
    {"_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base", "p:p", step_iterator, RIGHT},
    {"_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base", "p:p", step_iterator, RIGHT},
    {"_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base", "p:p", step_iterator, LEFT},
    {"_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base", "p:p", step_iterator, LEFT},
    {"_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_", "v:bppp", insert_node, 0},
    {"_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_", "p:pp", remove_node, 0},
    {"_ZNSt8__detail15_List_node_base7_M_hookEPS0_", "v:pp", hook, 0},
    {"_ZNSt8__detail15_List_node_base9_M_unhookEv", "v:p", unhook, 0},
    {"_ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_", "v:ppp", transfer, 0},
    {"_ZNSt8__detail15_List_node_base10_M_reverseEv", "v:p", reverse, 0},
    {"_ZNSt8__detail15_List_node_base4swapERS0_S1_", "v:pp", swap_lists, 0},
    {"_ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm", "i:pi", next_bucket_count, 0},
    {"_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm", "s:piii", needs_rehash, 0},
    {"_ZSt11_Hash_bytesPKvmm", "i:pii", hash_characters, 0},
    {0},
};
/* clang-format on */
