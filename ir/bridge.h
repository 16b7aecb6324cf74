/*
 * What LLVM's C API lacks or is too slow at, exported from ir/bridge/. Strings that are returned belong to
 * the caller and are freed with g_free. Functions that can fail return such a string, or NULL on success.
 */
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

/* Pipelines */

/* Sees each pass just before and after it runs on a module, call-graph component, function or loop. */
struct pass_observer {
    /* Returning false skips the pass. `function` is NULL for a pass over several functions. May be NULL. */
    bool (*before)(void *context, const char *pass, LLVMValueRef function);
    void (*after)(void *context, const char *pass); /* may be NULL */
    void *context;
    /* Just before `after`, if the pass says that it has changed something. May be NULL. */
    void (*reported_change)(void *context, const char *pass);
};

/* A pass builder and its analysis managers, for one target. `machine` may be NULL and stays the caller's. */
/* `machine` and `plugins` must outlive it. */
struct bridge_runner *bridge_runner_new(LLVMTargetMachineRef machine, const char *const *plugins,
                                        char **error);
void bridge_runner_free(struct bridge_runner *runner);
/* Parses `text`, and gives in `*expanded` the pipeline with every adaptor and default spelled out. */
char *bridge_runner_parse(struct bridge_runner *runner, const char *text, char **expanded);
char *bridge_runner_run(struct bridge_runner *runner, const char *text, LLVMModuleRef module,
                        const struct pass_observer *observer);
/* Slower, but honours -opt-bisect-limit, -print-after-all and their like. Steps count from 1 in each run. */
char *bridge_runner_run_instrumented(struct bridge_runner *runner, const char *text, LLVMModuleRef module,
                                     const struct pass_observer *observer);
char *bridge_runner_pass_names(struct bridge_runner *runner);
/* The name in pipelines of the pass with this C++ class, or else the class's own. */
char *bridge_runner_pass_name(struct bridge_runner *runner, const char *class_name);
char *bridge_load_plugin(const char *path);
char *bridge_set_llvm_options(int count, const char *const *options);
bool bridge_has_llvm_option(const char *name);
/* As if it stood on the command line. False for an unknown name or a bad value. */
bool bridge_set_llvm_option(const char *name, const char *value);
/* As if it never had. */
void bridge_reset_llvm_option(const char *name);
/* `handler` must not return. NULL restores the default, which aborts. */
void bridge_on_out_of_memory(void (*handler)(void));

/* Targets */

bool bridge_same_architecture(const char *triple, const char *other);
bool bridge_knows_cpu(LLVMTargetMachineRef machine, const char *cpu);
/* `name` has no sign. */
bool bridge_knows_feature(LLVMTargetMachineRef machine, const char *name);
/* Whether the machine's processor and features include or imply it. */
bool bridge_has_feature(LLVMTargetMachineRef machine, const char *name);
/* As a pass does when it first asks about costs. It is a fatal error if the features do not fit together. */
void bridge_make_subtarget(LLVMTargetMachineRef machine, LLVMValueRef function);

/* Modules */

/* Reads text or bitcode without verifying it. As in opt, a missing data layout follows from the triple.
 * `target` is NULL, or a triple whose layout replaces one that is missing or of another architecture. */
char *bridge_parse_module(LLVMContextRef context, const char *name, const char *data, size_t size_bytes,
                          const char *target, LLVMModuleRef *module);
/* With `broken_debug_info` given, faults in debug info are reported there and not as an error. */
char *bridge_verify_module(LLVMModuleRef module, bool *broken_debug_info);
/* Use-list order can decide whether a pass goes wrong, so text that must reproduce a fault keeps it. */
char *bridge_print_module(LLVMModuleRef module, bool keep_use_order);
void bridge_erase_named_metadata(LLVMNamedMDNodeRef node);
/* Sorts the uses of `value` by ascending rank. */
void bridge_sort_uses(LLVMValueRef value, uint64_t (*rank)(void *context, LLVMUseRef use), void *context);

/* Instructions */

enum inst_flag {
    FLAG_NUW = 1 << 0, /* also of a getelementptr */
    FLAG_NSW = 1 << 1,
    FLAG_EXACT = 1 << 2,
    FLAG_DISJOINT = 1 << 3,
    FLAG_NNEG = 1 << 4,
    FLAG_SAMESIGN = 1 << 5,
    FLAG_INBOUNDS = 1 << 6, /* implies FLAG_NUSW */
    FLAG_NUSW = 1 << 7,
    FLAG_REASSOC = 1 << 8, /* from here on in the order of LLVMFastMathFlags */
    FLAG_NNAN = 1 << 9,
    FLAG_NINF = 1 << 10,
    FLAG_NSZ = 1 << 11,
    FLAG_ARCP = 1 << 12,
    FLAG_CONTRACT = 1 << 13,
    FLAG_AFN = 1 << 14,
    FLAGS_FAST_MATH = 0x7f << 8,
};

/* The flags of an instruction or constant expression. */
unsigned inst_flags(LLVMValueRef value);
/* The flags that this instruction can carry. */
unsigned inst_possible_flags(LLVMValueRef inst);
/* Sets exactly these flags, as far as the instruction can carry them. */
void inst_set_flags(LLVMValueRef inst, unsigned flags);

enum { DETAIL_HAS_METADATA = 1, DETAIL_FLAGS = 0xfe };
/* LLVM's own packing of the flags, predicate, alignment, ordering and the like: good only for comparing. */
uint32_t inst_details(LLVMValueRef inst);

/* Moving keeps the name and the debug location; debug records stay where they were. */
void inst_move_before(LLVMValueRef inst, LLVMValueRef position);
/* Inserts a detached instruction before `position`, or at the end of `block` where that is NULL. */
void inst_insert(LLVMValueRef inst, LLVMBasicBlockRef block, LLVMValueRef position);
/* Moves the instructions from `first` to the end of its block, with debug records, to the end of `to`. */
void block_splice_tail(LLVMBasicBlockRef to, LLVMValueRef first);
/* Whether `a` precedes `b` in their common block, in amortised constant time. */
bool inst_comes_before(LLVMValueRef a, LLVMValueRef b);
unsigned use_operand_index(LLVMUseRef use);
/* The same operation on the same operands. Flags and metadata may differ. */
bool inst_is_same_operation(LLVMValueRef a, LLVMValueRef b);
/* The first entry of `phi` for `block`, or -1. Ten times as fast as asking for each entry. */
int phi_find_entry(LLVMValueRef phi, LLVMBasicBlockRef block);
/* Removing moves the last entry or case into the gap. */
void phi_remove_entry(LLVMValueRef phi, unsigned index);
void phi_set_block(LLVMValueRef phi, unsigned index, LLVMBasicBlockRef block);
/* `successor` is the case's successor index; 0 is the default and cannot be removed. Weights follow along. */
void switch_remove_case(LLVMValueRef inst, unsigned successor);
/* A builder that never folds, so that constant operands keep their instruction and its flags. */
LLVMBuilderRef literal_builder_new(LLVMContextRef context);
void literal_builder_free(LLVMBuilderRef builder);
/* The overload of an intrinsic that has this function type, or NULL if there is none. */
LLVMValueRef intrinsic_declaration(LLVMModuleRef module, const char *name, LLVMTypeRef type);
/* The ids of intrinsics are below this number, and begin at 1. */
unsigned intrinsic_count(void);

/* Types and the data layout */

/* False for unsized and scalable types. Asking the C API for the size of those aborts. */
bool type_has_fixed_size(LLVMTypeRef type);
/* The width in which a getelementptr on this type of pointer computes. */
unsigned layout_index_bits(LLVMTargetDataRef layout, LLVMTypeRef pointer_type);
unsigned layout_alloca_address_space(LLVMTargetDataRef layout);
bool layout_is_non_integral(LLVMTargetDataRef layout, LLVMTypeRef pointer_type);
bool layout_is_legal_integer(LLVMTargetDataRef layout, unsigned width_bits);

/* Whether it has metadata other than its debug location. */
bool inst_has_attachments(LLVMValueRef inst);
bool global_has_attachments(LLVMValueRef global);
size_t module_instruction_count(LLVMModuleRef module);
struct module_size {
    size_t instructions,
        operations; /* instructions but phis and jumps; each arm of a conditional branch is one */
};
struct module_size module_measure(LLVMModuleRef module);

/* Types and libraries */

unsigned pointer_index_width(LLVMTargetDataRef layout, unsigned address_space);
bool type_is_scalable(LLVMTypeRef type);
/* The layout of a scalable type at vscale 1. */
uint64_t scalable_store_bytes(LLVMTargetDataRef layout, LLVMTypeRef type);
uint64_t scalable_allocated_bytes(LLVMTargetDataRef layout, LLVMTypeRef type);
uint64_t scalable_member_offset(LLVMTargetDataRef layout, LLVMTypeRef type, unsigned member);
/* The least length of a vector register that a RISC-V CPU with these features promises, or 0. */
unsigned riscv_least_vector_bits(const char *triple, const char *cpu, const char *features);
/* Whether LLVM takes it, by its name and type, for a function of the C or C++ library. */
bool function_is_library(LLVMValueRef function);

/* Debug records */

bool value_has_debug_uses(LLVMValueRef value);
void debug_record_erase(LLVMDbgRecordRef record);
/* Copies the records in front of `from` to the front of `to`, which must be in a block. */
void debug_records_clone(LLVMValueRef to, LLVMValueRef from);
/* Passes each value that the records in front of `inst` refer to through `map`; NULL leaves it. */
void debug_records_remap(LLVMValueRef inst, LLVMValueRef (*map)(void *context, LLVMValueRef value),
                         void *context);

/* Passes the location, variable, label and assignment ID of each record in front of `inst` through `map`. */
void debug_records_remap_metadata(LLVMValueRef inst,
                                  LLVMMetadataRef (*map)(void *context, LLVMMetadataRef node), void *context);

/* These three act on the variables that #dbg_declare records place in `alloca`. The first says that they are
 * `value` from just before `position`, and the second that some of their bytes live in the alloca `part`. */
void debug_declares_add_value(LLVMValueRef alloca, LLVMValueRef value, LLVMValueRef position);
void debug_declares_add_part(LLVMValueRef alloca, LLVMValueRef part, uint64_t offset_bytes,
                             uint64_t size_bytes);
void debug_declares_erase(LLVMValueRef alloca);

/* Metadata nodes of any kind */

/* 0 for metadata that is not a node. Operands may be NULL. */
unsigned node_operand_count(LLVMMetadataRef node);
LLVMMetadataRef node_operand(LLVMMetadataRef node, unsigned index);
bool node_is_distinct(LLVMMetadataRef node);
/* A temporary copy, whose operands may be set until node_finish turns it into a real node. */
LLVMMetadataRef node_draft(LLVMMetadataRef node);
/* For drafts and distinct nodes. */
void node_set_operand(LLVMMetadataRef node, unsigned index, LLVMMetadataRef value);
LLVMMetadataRef node_finish(LLVMMetadataRef draft, bool distinct);

/* Such as "range" for the kind of !range. */
char *metadata_kind_name(LLVMContextRef context, unsigned kind);

/* Functions */

/* Without the suffixes of its types: "llvm.ctpop". */
char *intrinsic_base_name(unsigned intrinsic);
bool intrinsic_is_of_target(unsigned intrinsic);
/* Whether some overload has this function type. The verifier may ask for more. */
bool intrinsic_has_signature(unsigned intrinsic, LLVMTypeRef type);
/* That overload, or NULL. */
LLVMValueRef intrinsic_declare(LLVMModuleRef module, unsigned intrinsic, LLVMTypeRef type);
/* An unnamed declaration at the end of the module, with all properties of `model` but comdat and metadata. */
LLVMValueRef function_new_like(LLVMValueRef model, LLVMTypeRef type);
/* Deletes the blocks, the metadata and the personality, and keeps the linkage. */
void function_drop_body(LLVMValueRef function);
/* Attributes, calling convention, alignment, section and the like, but not linkage, comdat or metadata. */
void function_copy_properties(LLVMValueRef to, LLVMValueRef from);
/* Deletes a function, variable or alias that has no uses. */
void global_erase(LLVMValueRef global);
/* Moves a function or variable to the end of another module of its context. Its uses stay as they are. */
void global_move_to(LLVMValueRef global, LLVMModuleRef module);
/* Whether an alloca is marked `inalloca` or `swifterror`. */
bool alloca_has_abi_role(LLVMValueRef alloca);

/* Constants, globals and attributes */

/* The little-endian words of an integer constant, owned by its context. */
const uint64_t *const_int_words(LLVMValueRef constant);
/* The exact bits of a scalar floating-point constant. */
void const_float_bits(LLVMValueRef constant, uint64_t words[2]);
/* The scalar of a vector-typed ConstantInt or ConstantFP or of a scalable splat, else NULL. */
LLVMValueRef const_splat_value(LLVMValueRef constant);
bool const_gep_has_inrange(LLVMValueRef constant);
/* The function of a `no_cfi` or `dso_local_equivalent` constant, or NULL for any other value. */
LLVMValueRef const_no_cfi_target(LLVMValueRef value);
LLVMValueRef const_dso_local_target(LLVMValueRef value);
void const_remove_dead_users(LLVMValueRef constant);
bool global_is_dso_local(LLVMValueRef global);
void global_set_dso_local(LLVMValueRef global, bool local);
/* The bounds of a `range` attribute, as words owned by the context; returns the width in bits. */
unsigned attribute_range(LLVMAttributeRef attribute, const uint64_t **lower, const uint64_t **upper);
/* Range `index` of an `initializes` attribute; false past the last. */
bool attribute_initializes(LLVMAttributeRef attribute, unsigned index, int64_t *lower, int64_t *upper);
/* The kind of any attribute but a string attribute, for which it is 0. */
unsigned attribute_kind(LLVMAttributeRef attribute);
char *attribute_to_string(LLVMAttributeRef attribute);
/* Equal for two functions or calls of one context exactly when all their attributes are; NULL for none. */
const void *attributes_identity(LLVMValueRef function_or_call);

/* LLVM's constant folder, for passes/ alone. Each returns NULL where it cannot fold. */

/* `operands` stand in for those of `inst`, a call's callee included. Not for phis and loads. */
LLVMValueRef fold_inst(LLVMValueRef inst, LLVMValueRef *operands, unsigned count);
LLVMValueRef fold_load(LLVMModuleRef module, LLVMValueRef constant_pointer, LLVMTypeRef type);

/* LLVM's own analyses, for checking ours. Reports each reachable block; either other block may be NULL. */
void bridge_visit_structure(LLVMValueRef function,
                            void (*visit)(void *context, LLVMBasicBlockRef block, LLVMBasicBlockRef dominator,
                                          LLVMBasicBlockRef loop_header),
                            void *context);
bool bridge_is_lcssa(LLVMValueRef function);
bool function_is_irreducible(LLVMValueRef function);
bool function_has_loop_with_several_exits(LLVMValueRef function);

LLVM_C_EXTERN_C_END
