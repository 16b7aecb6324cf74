/* A stack that holds each value at most once. */
#pragma once

#include "base/map.h"
#include "ir/walk.h"

struct worklist {
    value_vec stack;
    struct map members;
};

static inline struct worklist worklist_new(struct arena *arena)
{
    return (struct worklist){.members = {.arena = arena}};
}

/* Values other than instructions are ignored. */
static inline void worklist_push(struct worklist *list, LLVMValueRef value)
{
    if (LLVMIsAInstruction(value) && map_add(&list->members, value))
        VEC_PUSH(list->members.arena, &list->stack, value);
}

/* For an instruction that is about to be erased. */
static inline void worklist_remove(struct worklist *list, LLVMValueRef inst)
{
    map_remove(&list->members, inst);
}

/* NULL when the list is empty. */
static inline LLVMValueRef worklist_pop(struct worklist *list)
{
    while (list->stack.count) {
        LLVMValueRef inst = VEC_POP(&list->stack);
        if (map_has(&list->members, inst)) {
            map_remove(&list->members, inst);
            return inst;
        }
    }
    return NULL;
}

static inline void worklist_push_operands(struct worklist *list, LLVMValueRef inst)
{
    for (unsigned i = 0, count = operand_count(inst); i < count; i++)
        worklist_push(list, operand(inst, i));
}

static inline void worklist_push_users(struct worklist *list, LLVMValueRef value)
{
    FOR_EACH_USE(use, value)
        worklist_push(list, LLVMGetUser(use));
}
