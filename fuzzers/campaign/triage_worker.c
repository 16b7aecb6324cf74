#include "fuzzers/campaign/triage_worker.h"

#include "ir/bridge.h"
#include "ir/module.h"
#include "oracles/judge/verdict_io.h"

enum { FLUSH_PERIOD_US = 2 * G_USEC_PER_SEC, MAX_KEPT_CASES = 64 };

/* A judgement may follow. */
struct triage_worker_request {
    enum triage_worker_task task;
    struct case_id id;
};

void triage_worker_send(struct worker *worker, enum triage_worker_task task, struct case_id id,
                        const struct judgement *judgement)
{
    g_autoptr(GByteArray) request = g_byte_array_new();
    g_byte_array_append(request, (void *)&(struct triage_worker_request){task, id},
                        sizeof(struct triage_worker_request));
    g_autoptr(GBytes) judged = judgement ? judgement_to_bytes(judgement) : NULL;
    if (judged)
        g_byte_array_append(request, g_bytes_get_data(judged, NULL), g_bytes_get_size(judged));
    worker_send(worker, request->data, request->len);
}

static GString *begin_reply(enum triage_outcome outcome, uint32_t instructions, const char *text)
{
    GString *reply = g_string_new_len((char *)&(struct triage_worker_reply){outcome, instructions},
                                      sizeof(struct triage_worker_reply));
    return g_string_append_c(g_string_append(reply, text), '\0');
}

static GBytes *reply_with(enum triage_outcome outcome, const char *text)
{
    return g_string_free_to_bytes(begin_reply(outcome, 0, text));
}

static uint32_t size_of(const struct recipe *recipe, const struct judgement *judgement)
{
    if (judgement->instructions)
        return judgement->instructions;
    g_auto(scoped_context) context = context_new();
    return (uint32_t)module_instruction_count(recipe_build(recipe, context, NULL));
}

static GBytes *triage(struct triage_worker *self, const struct recipe *recipe,
                      const struct judgement *judgement, struct case_id id, GError **error)
{
    struct test_case test_case = recipe_case(recipe);
    g_autofree char *origin = schedule_describe(self->schedule, id);
    bool is_unmutated = recipe->base && !recipe->tape_bytes; /* the user's own file, say */
    uint64_t cases_run = is_unmutated || id.is_replay ? 0 : id.number / self->job_count + 1;
    const struct finding *finding = NULL;
    enum triage_outcome outcome = triager_submit(
        self->triager, &(struct failure){&test_case, judgement, origin, cases_run}, &finding, error);
    if (outcome == TRIAGE_FAILED)
        return NULL;
    if (g_get_monotonic_time() - self->flushed_us > FLUSH_PERIOD_US) {
        self->flushed_us = g_get_monotonic_time();
        if (!triager_flush(self->triager, error))
            return NULL;
    }
    GString *reply = begin_reply(outcome, size_of(recipe, judgement),
                                 outcome == TRIAGE_NEW            ? finding->folder
                                 : outcome == TRIAGE_INVALID_CASE ? triager_inconclusive_reason(self->triager)
                                                                  : "");
    json_auto_t *memory = self->memory ? triager_memory(self->triager) : json_object();
    g_autofree char *text = json_dumps(memory, JSON_COMPACT);
    return g_string_free_to_bytes(g_string_append_c(g_string_append(reply, text), '\0'));
}

/* The file is named after the error, so that one error takes one file, and the folder stays small. */
static GBytes *keep_case(const struct triage_worker *self, const struct recipe *recipe,
                         const struct judgement *judgement, GError **error)
{
    g_autofree char *folder = g_build_filename(self->dir, "internal-errors", NULL);
    unsigned slot = g_str_hash(judgement->detail ? judgement->detail : judgement->reason) % MAX_KEPT_CASES;
    g_autofree char *path = g_strdup_printf("%s/%u.ll", folder, slot);
    g_auto(scoped_context) context = context_new();
    g_autofree char *text = module_to_text(recipe_build(recipe, context, NULL));
    g_mkdir_with_parents(folder, 0777);
    return g_file_set_contents(path, text, -1, error) ? reply_with(TRIAGE_NO_FAULT, path) : NULL;
}

static GBytes *serve_case(struct triage_worker *self, const struct triage_worker_request *head,
                          GBytes *request, GError **error)
{
    g_autoptr(GBytes) rest =
        g_bytes_new_from_bytes(request, sizeof *head, g_bytes_get_size(request) - sizeof *head);
    g_auto(scoped_judgement) judgement = {0};
    judgement_from_bytes(rest, &judgement);
    const struct recipe *recipe = schedule_draw(self->schedule, head->id, error);
    if (!recipe)
        return NULL;
    return head->task == TRIAGE_WORKER_TRIAGE ? triage(self, recipe, &judgement, head->id, error)
                                              : keep_case(self, recipe, &judgement, error);
}

static GBytes *serve(struct triage_worker *self, GBytes *request, GError **error)
{
    const struct triage_worker_request *head = g_bytes_get_data(request, NULL);
    if (!self->has_started && self->memory && !triager_recall(self->triager, self->memory, error))
        return NULL;
    self->has_started = true;
    bool done = false;
    switch (head->task) {
    case TRIAGE_WORKER_TRIAGE:
    case TRIAGE_WORKER_KEEP_CASE: return serve_case(self, head, request, error);
    case TRIAGE_WORKER_REPLAY_FINDINGS: done = triager_replay_stored(self->triager, error); break;
    case TRIAGE_WORKER_FINISH:
        done = triager_flush(self->triager, error);
        g_clear_pointer(&self->triager, triager_close);
    }
    return done ? reply_with(TRIAGE_NO_FAULT, "") : NULL;
}

GBytes *triage_worker_serve(void *context, GBytes *request)
{
    g_autoptr(GError) error = NULL;
    GBytes *reply = serve(context, request, &error);
    return reply ? reply : reply_with(TRIAGE_FAILED, error->message);
}
