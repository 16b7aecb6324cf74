/* Pointer chasing with calls: builds search trees, and walks them recursively. */
#include "kernel.h"

enum { COUNT = 2000 };

static struct node {
    struct node *children[2];
    unsigned key;
} nodes[COUNT];

static void insert(struct node **link, struct node *node)
{
    while (*link)
        link = &(*link)->children[node->key > (*link)->key];
    *link = node;
}

static void walk(const struct node *node, unsigned *sum)
{
    if (!node)
        return;
    walk(node->children[0], sum);
    *sum = *sum * 31 + node->key;
    walk(node->children[1], sum);
}

int main(void)
{
    unsigned sum = 0, state = 1;
    for (int round = 0; round < ROUNDS(30); round++) {
        struct node *root = 0;
        for (struct node *node = nodes; node < nodes + COUNT; node++) {
            state = state * 1664525 + 1013904223;
            node->children[0] = node->children[1] = 0;
            node->key = state >> 8;
            insert(&root, node);
        }
        walk(root, &sum);
    }
    return status_of(sum);
}
