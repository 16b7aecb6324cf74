/* The bytes are a GVariant, since its byte strings hold text that is not UTF-8. */
#include "crashes/triage/reduction.h"

#include "oracles/judge/verdict_io.h"

#define REPRODUCER_TYPE "(ayayaybbay)"
#define FAULT_TYPE "(" REPRODUCER_TYPE REPRODUCER_TYPE "ayayaayay)"

void reduction_clear(struct reduction *reduction)
{
    reproducer_clear(&reduction->found);
    reproducer_clear(&reduction->blamed);
    g_clear_pointer(&reduction->signed_finding, finding_free);
    g_clear_pointer(&reduction->inconclusive_reason, g_free);
}

static GVariant *pack_reproducer(const reproducer *self)
{
    g_autoptr(GBytes) judgement = judgement_to_bytes(&self->judgement);
    return g_variant_new("(^ay^ay^aybb@ay)", self->text, self->pipeline, self->pass ? self->pass : "",
                         self->needs_earlier_passes, self->is_memory_error,
                         g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, judgement, true));
}

static reproducer unpack_reproducer(GVariant *packed)
{
    reproducer self = {0};
    gboolean needs_earlier_passes, is_memory_error;
    g_autoptr(GVariant) judgement = NULL;
    g_variant_get(packed, "(^ay^ay^aybb@ay)", &self.text, &self.pipeline, &self.pass, &needs_earlier_passes,
                  &is_memory_error, &judgement);
    self.needs_earlier_passes = needs_earlier_passes;
    self.is_memory_error = is_memory_error;
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(judgement);
    judgement_from_bytes(bytes, &self.judgement);
    return self;
}

static GVariant *pack_fault(const struct reduction *reduction)
{
    const struct finding *finding = reduction->signed_finding;
    return g_variant_new(
        "(**^ay^ay^aay@ay)", pack_reproducer(&reduction->found), pack_reproducer(&reduction->blamed),
        finding->id, finding->signature, finding->features,
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, &reduction->judging, sizeof reduction->judging, 1));
}

static void unpack_fault(GVariant *packed, struct reduction *reduction)
{
    struct finding *finding = reduction->signed_finding = g_new0(struct finding, 1);
    g_autoptr(GVariant) found = NULL, blamed = NULL, judging = NULL;
    g_variant_get(packed, "(**^ay^ay^aay@ay)", &found, &blamed, &finding->id, &finding->signature,
                  &finding->features, &judging);
    reduction->found = unpack_reproducer(found);
    reduction->blamed = unpack_reproducer(blamed);
    finding->pass = g_strdup(reduction->blamed.pass);
    memcpy(&reduction->judging, g_variant_get_data(judging), sizeof reduction->judging);
}

GBytes *reduction_to_bytes(const struct reduction *reduction)
{
    g_autoptr(GVariant) packed = g_variant_ref_sink(
        g_variant_new("(bb^aym@" FAULT_TYPE ")", reduction->in_baseline, reduction->is_invalid,
                      reduction->inconclusive_reason ? reduction->inconclusive_reason : "",
                      reduction->signed_finding ? pack_fault(reduction) : NULL));
    return g_variant_get_data_as_bytes(packed);
}

struct reduction reduction_from_bytes(GBytes *bytes)
{
    g_autoptr(GVariant) packed =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("(bbaym" FAULT_TYPE ")"), bytes, true));
    g_autoptr(GVariant) fault = NULL;
    gboolean in_baseline, is_invalid;
    const char *inconclusive_reason;
    g_variant_get(packed, "(bb^&aym@" FAULT_TYPE ")", &in_baseline, &is_invalid, &inconclusive_reason,
                  &fault);
    struct reduction reduction = {.in_baseline = in_baseline,
                                  .is_invalid = is_invalid,
                                  .inconclusive_reason =
                                      *inconclusive_reason ? g_strdup(inconclusive_reason) : NULL};
    if (fault)
        unpack_fault(fault, &reduction);
    return reduction;
}
