/* Pointer chasing: walks and reverses a linked list whose nodes lie scattered over an array. */
#include "kernel.h"

enum { COUNT = 4096, STRIDE = 1237 };

static struct node {
    struct node *next;
    unsigned value;
} nodes[COUNT];

int main(void)
{
    struct node *head = 0;
    for (unsigned i = 0; i < COUNT; i++) {
        struct node *node = &nodes[i * STRIDE % COUNT];
        node->next = head;
        node->value = i;
        head = node;
    }
    unsigned sum = 0;
    for (int round = 0; round < ROUNDS(350); round++) {
        struct node *reversed = 0;
        while (head) {
            struct node *next = head->next;
            sum = sum * 31 + head->value;
            head->next = reversed;
            reversed = head;
            head = next;
        }
        head = reversed;
    }
    return status_of(sum);
}
