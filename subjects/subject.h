/* A subject is anything that transforms a module. Its users cannot tell how it does so. */
#pragma once

#include "subjects/codegen/code_generator.h"

/* Copies `spec`. An unknown pass or a plugin that does not load is an error. */
struct subject *subject_open(const struct subject_spec *spec, GError **error);
void subject_close(struct subject *subject);
typedef struct subject scoped_subject;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_subject, subject_close)

const struct subject_spec *subject_spec(const struct subject *subject);
/* The nested pipeline that stock opt accepts. */
const char *subject_pipeline(const struct subject *subject);
/* The same with every default pipeline and option spelled out. A plugin's pass may appear under its class. */
const char *subject_expanded_pipeline(const struct subject *subject);
/* Such as "22.1.8": that of the code generator, if there is one. */
const char *subject_version(const struct subject *subject);
unsigned subject_major_version(const struct subject *subject);
/* The major version by whose LangRef it is judged: that of its passes, if it has any. */
unsigned subject_rules_version(const struct subject *subject);
/* The file that holds its LLVM, or NULL. The caller frees it. */
char *subject_program(const struct subject *subject);
/* An address in the libLLVM that runs its passes, or NULL if another process does. */
const void *subject_code_address(const struct subject *subject);
/* Those of enum quirk that any pass of its pipeline has. */
unsigned subject_quirks(const struct subject *subject);
/* What `opt --print-passes` would print. The caller frees it. */
char *subject_pass_names(struct subject *subject);

/*
 * Transforms `*module`, which may be replaced by another in the same context. `observer` may be NULL, and
 * sees only passes that run in this process. Any other status than SUBJECT_DONE comes with a `*message` to
 * free.
 */
enum subject_status subject_run(struct subject *subject, LLVMModuleRef *module,
                                const struct pass_observer *observer, char **message);

/* Whether the spec has --codegen. The rest of this header is about the passes, unless it says otherwise. */
bool subject_generates_code(const struct subject *subject);
/*
 * For such a subject, after subject_run: compiles the module, which it may change, to `result->type`. Its
 * steps follow those of that run. A crash or a hang of the linked code generator counts as the subject's.
 */
enum subject_status subject_compile(struct subject *subject, LLVMModuleRef module,
                                    struct compilation *result);
/*
 * The object file for the text of a small module of passfuzz's own, or NULL if that does not compile. The
 * caller unrefs it. It is remembered, also for other forks of this process. A death meanwhile is put down to
 * the pass SUBJECT_STUB_PASS.
 */
GBytes *subject_compile_stub(struct subject *subject, const char *text);
#define SUBJECT_STUB_PASS "(a stub)"

/*
 * Whether a module may change although the user's passes do nothing. The pass manager adds loop-simplify and
 * lcssa before a loop pass, and on its way through an older LLVM a module loses what that version lacks.
 */
bool subject_has_incidental_changes(const struct subject *subject);
/*
 * For such a subject: whether those changes alone turn `input` into `output`. It transforms `input`, which
 * shares a context with `output`. The linked LLVM stands in for another opt here, so where their
 * loop-simplify or lcssa differ, the answer is no.
 */
bool subject_change_is_incidental(struct subject *subject, LLVMModuleRef input, LLVMModuleRef output);

/*
 * Starting another opt costs as much as hundreds of cases. This transforms `count` modules with one process,
 * where the pipeline has only function passes, and keeps the results: subject_run then finds the result for
 * an equal module, until the next call. It leaves the modules as they are, and it is only ever a hint.
 */
void subject_prefetch(struct subject *subject, const LLVMModuleRef *modules, unsigned count);
/* How many modules are worth prefetching at once; 1 where prefetching does nothing. */
unsigned subject_batch_size(const struct subject *subject);
/* Otherwise it is another opt or llc, which subject_run or subject_compile starts and watches. */
bool subject_is_in_process(const struct subject *subject);

/* Whether its passes are of a newer LLVM, which may respell a part of a module in a way that we misread. */
bool subject_may_respell(const struct subject *subject);
/* For such a subject: whether the module comes back as it was when no pass runs. Like subject_run, this may
 * replace the module. */
bool subject_round_trips(struct subject *subject, LLVMModuleRef *module);

/* For blame. These change what later runs do, but not what subject_spec says of the passes. */

bool subject_set_passes(struct subject *subject, const char *passes, GError **error);
void subject_set_timeout(struct subject *subject, unsigned timeout_ms);
/* A step is one run of one pass on a module, component, function or loop. Only the first `limit` will run. */
void subject_limit_steps(struct subject *subject, int limit);

const struct subject_steps *subject_steps(const struct subject *subject);
