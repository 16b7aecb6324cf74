/* Numbers the sites of an edit, applies it at some of them, and deletes the code that it leaves dead. */
#include "crashes/reduce/edit.h"

#include "base/map.h"
#include "base/random.h"
#include "crashes/reduce/surgery.h"

/* A value in an edit's scope. Sites of the same detail in values of the same group go together. */
struct target {
    LLVMValueRef value;
    uint64_t group;
};

struct editor {
    struct arena arena;
    VEC(struct target) targets;
    const struct target *current;
    bool counting;
    VEC(const void *) keys; /* of each site, in order */
    struct map members;     /* key -> how many changes it stands for */
    struct map chosen;
};

struct arena *editor_arena(struct editor *editor)
{
    return &editor->arena;
}

bool edit_wanted(struct editor *editor, uint64_t detail)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the key is only ever compared. */
    const void *key = (const void *)(uintptr_t)(hash_add(hash_finish(editor->current->group), detail) | 1);
    if (!editor->counting)
        return map_has(&editor->chosen, key);
    if (map_insert(&editor->members, key)->number++ == 0)
        VEC_PUSH(&editor->arena, &editor->keys, key);
    return false;
}

static unsigned function_length(LLVMValueRef function)
{
    unsigned length = 0;
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        length++;
    return length;
}

static void add_target(struct editor *editor, LLVMValueRef value, enum edit_grouping grouping, uint64_t place)
{
    uint64_t group = editor->targets.count;
    if (grouping == GROUP_SAME_POSITION)
        group = place;
    else if (grouping == GROUP_ALIKE)
        group = hash_add((uintptr_t)LLVMTypeOf(value), inst_opcode(value));
    VEC_PUSH(&editor->arena, &editor->targets, (struct target){value, group});
}

static void list_globals(struct editor *editor, enum edit_grouping grouping, LLVMModuleRef module)
{
    if (grouping == GROUP_NONE) {
        FOR_EACH_GLOBAL(variable, module)
            add_target(editor, variable, grouping, 0);
        FOR_EACH_ALIAS(alias, module)
            add_target(editor, alias, grouping, 0);
    }
    FOR_EACH_FUNCTION(function, module)
        add_target(editor, function, grouping, function_length(function));
}

static void list_instructions(struct editor *editor, enum edit_scope scope, enum edit_grouping grouping,
                              LLVMModuleRef module)
{
    FOR_EACH_FUNCTION(function, module) {
        uint64_t place = (uint64_t)function_length(function) << 32;
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            if (scope == SCOPE_INSTRUCTIONS || LLVMIsATerminatorInst(inst))
                add_target(editor, inst, grouping, place);
            place++;
        }
    }
}

static void visit_targets(struct editor *editor, const struct edit *edit, LLVMModuleRef module)
{
    VEC_FOR_EACH(target, &editor->targets) {
        editor->current = target;
        edit->apply(editor, module, target->value);
    }
}

unsigned edit_apply(const struct edit *edit, enum edit_grouping grouping, LLVMModuleRef module,
                    unsigned first, unsigned end)
{
    struct editor editor = {.counting = true};
    editor.members.arena = editor.chosen.arena = &editor.arena;
    if (edit->scope == SCOPE_GLOBALS)
        list_globals(&editor, grouping, module);
    else if (edit->scope != SCOPE_MODULE)
        list_instructions(&editor, edit->scope, grouping, module);
    else if (grouping == GROUP_NONE)
        add_target(&editor, NULL, grouping, 0);
    visit_targets(&editor, edit, module);

    unsigned sites = 0;
    VEC_FOR_EACH(key, &editor.keys) {
        if (grouping != GROUP_NONE && map_get_number(&editor.members, *key, 0) < 2)
            continue;
        if (sites >= first && sites < end)
            map_add(&editor.chosen, *key);
        sites++;
    }
    if (editor.chosen.count) {
        struct map already_dead = {.arena = &editor.arena};
        if (edit->sweeps)
            note_dead_code(module, &already_dead);
        editor.counting = false;
        visit_targets(&editor, edit, module);
        if (edit->sweeps)
            sweep_dead_code(module, &already_dead);
    }
    arena_free(&editor.arena);
    return sites;
}
