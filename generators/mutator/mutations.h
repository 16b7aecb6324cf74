/* The mutations, and what they share. Each returns whether it changed the module. */
#pragma once

#include "base/map.h"
#include "generators/mutator/numbers.h"

/* The instruction that a mutation starts from. One that replaces the function stores the new one here. */
struct site {
    struct builder *b;
    GBytes *donor; /* may be NULL */
    LLVMValueRef inst, function;
    struct map dominators; /* from each reachable block to its immediate dominator; filled on demand */
    unsigned wanted_bits;  /* 0, or the width that change_width gives an integer type */
};

/* mutator.c */

bool is_coroutine_step(LLVMValueRef inst);
void withdraw_unchecked_claims(LLVMValueRef function);

/* insertion_point.c */

/* NULL for the first. */
LLVMValueRef previous_inst_in_function(LLVMValueRef inst);
/* Whether it is a call that the return must follow at once. */
bool ends_function(LLVMValueRef inst);
bool is_reachable(struct site *site, LLVMBasicBlockRef block);
/* NULL for the entry and for unreachable blocks. */
LLVMBasicBlockRef dominator_of(struct site *site, LLVMBasicBlockRef block);
bool dominates_at_site(struct site *site, LLVMBasicBlockRef a, LLVMBasicBlockRef b);
/* The first place from `inst` on in front of which code may go; NULL where its block has none. */
LLVMValueRef insertion_point(LLVMValueRef inst);
/* Gives the builder the values that dominate `position`, and has it write in front of that. */
void open_scope(struct site *site, LLVMValueRef position);
/* The builder's record of `ref`, which becomes available if it was not. NULL for an unknown type. */
struct value *value_in_scope(struct builder *b, LLVMValueRef ref);
/* Lets the builder write any code, with branches too, in front of `position`, until close_gap. */
struct gap {
    LLVMBasicBlockRef head, tail;
    value_set older;
};
struct gap open_gap(struct site *site, LLVMValueRef position);
/* Has later instructions use the new results, and makes the others observable. */
void close_gap(struct site *site, struct gap gap);

/* objects.c */

/* Whether a variable or an alloca may be given another type. */
bool is_plain_variable(LLVMValueRef value);
bool is_plain_alloca(struct builder *b, LLVMValueRef inst);
/* These two replace the object if the type is new. */
void set_initializer(struct builder *b, LLVMValueRef global, LLVMValueRef initializer);
void set_allocated_type(struct builder *b, LLVMValueRef alloca, LLVMTypeRef type);
/* Lengthens the shorter arrays that the site's function names. The site's instruction may be replaced. */
void grow_arrays(struct site *site, unsigned length, bool constants_too);
/* Whether nothing but its callers depends on the type of the function. */
bool has_free_signature(LLVMValueRef function);
/* Removes the attributes of a result or parameter that another type might not allow. */
void drop_typed_attributes(struct builder *b, LLVMValueRef holder, LLVMAttributeIndex index);
/* An unnamed declaration with those attributes of `function` that fit. `type` has no fewer parameters. */
LLVMValueRef declare_like(struct builder *b, LLVMValueRef function, LLVMTypeRef type);
/* The same, with the name and the blocks of `function`. They still use the old arguments. */
LLVMValueRef move_body(struct builder *b, LLVMValueRef function, LLVMTypeRef type);
/* NULL if the site's function has users. */
LLVMValueRef add_parameter(struct site *site, LLVMTypeRef type);
/* A library function to call in place of `model`. NULL if there is none of this name and type. */
LLVMValueRef library_sibling(struct builder *b, LLVMValueRef model, const char *name, LLVMTypeRef type);

/* constants.c */

bool change_one_constant(struct site *site);
bool change_related_constants(struct site *site);

/* constant_data.c */

/* An element of one of the module's strings and tables, if it has any. */
bool some_data_element(struct builder *b, integer *element);
bool change_data(struct site *site);
bool change_variable(struct site *site);

/* widths.c */

bool change_width(struct site *site);
bool change_lanes(struct site *site);

/* trip_counts.c */

bool change_trip_count(struct site *site);

/* counterparts.c */

/* Replaces an `icmp` or `fcmp`, and returns the new one. */
LLVMValueRef with_predicate(struct builder *b, LLVMValueRef compare, unsigned predicate);
bool flip_signedness(struct site *site);
bool use_counterpart(struct site *site);
bool restate_comparison(struct site *site);

/* side_conditions.c */

bool add_use(struct site *site);
bool offset_pointer(struct site *site);
bool add_interference(struct site *site);
bool add_barrier(struct site *site);
bool repeat_effect(struct site *site);
bool escape_global(struct site *site);
bool change_environment(struct site *site);
bool free_operand(struct site *site);
bool merge_parameters(struct site *site);
bool toggle_flag(struct site *site);
bool change_immediate(struct site *site);
bool drop_attribute(struct site *site);

/* data_layout.c */

bool change_data_layout(struct site *site);

/* uses.c */

bool change_operand(struct site *site);
bool insert_code(struct site *site);
bool delete_instruction(struct site *site);
bool move_instruction(struct site *site);

/* retype.c */

bool change_type(struct site *site);

/* edges.c */

bool add_edge(struct site *site);
bool redirect_edge(struct site *site);
bool remove_edge(struct site *site);
bool split_edge_at_site(struct site *site);

/* observed_facts.c */

bool add_facts(struct site *site);

/* splice.c */

bool splice_instructions(struct site *site);
bool splice_function(struct site *site);
