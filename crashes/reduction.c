/* The bytes are a GVariant, since its byte strings hold text that is not UTF-8. */
#include "crashes/reduction.h"

#include "oracles/supervised.h"

#define SPECIMEN_TYPE "(ayayaybbay)"
#define FAULT_TYPE "(" SPECIMEN_TYPE SPECIMEN_TYPE "ayayaayay)"

void reduction_clear(struct reduction *reduction)
{
    specimen_clear(&reduction->found);
    specimen_clear(&reduction->blamed);
    g_clear_pointer(&reduction->signed_finding, finding_free);
    g_clear_pointer(&reduction->doubt, g_free);
}

static GVariant *pack_specimen(const specimen *self)
{
    g_autoptr(GBytes) judgement = judgement_to_bytes(&self->judgement);
    return g_variant_new("(^ay^ay^aybb@ay)", self->text, self->pipeline, self->pass ? self->pass : "",
                         self->is_entangled, self->is_memory_error,
                         g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, judgement, true));
}

static specimen unpack_specimen(GVariant *packed)
{
    specimen self = {0};
    gboolean is_entangled, is_memory_error;
    g_autoptr(GVariant) judgement = NULL;
    g_variant_get(packed, "(^ay^ay^aybb@ay)", &self.text, &self.pipeline, &self.pass, &is_entangled,
                  &is_memory_error, &judgement);
    self.is_entangled = is_entangled;
    self.is_memory_error = is_memory_error;
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(judgement);
    judgement_from_bytes(bytes, &self.judgement);
    return self;
}

static GVariant *pack_fault(const struct reduction *reduction)
{
    const struct finding *finding = reduction->signed_finding;
    return g_variant_new(
        "(**^ay^ay^aay@ay)", pack_specimen(&reduction->found), pack_specimen(&reduction->blamed), finding->id,
        finding->signature, finding->needs,
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, &reduction->judging, sizeof reduction->judging, 1));
}

static void unpack_fault(GVariant *packed, struct reduction *reduction)
{
    struct finding *finding = reduction->signed_finding = g_new0(struct finding, 1);
    g_autoptr(GVariant) found = NULL, blamed = NULL, judging = NULL;
    g_variant_get(packed, "(**^ay^ay^aay@ay)", &found, &blamed, &finding->id, &finding->signature,
                  &finding->needs, &judging);
    reduction->found = unpack_specimen(found);
    reduction->blamed = unpack_specimen(blamed);
    finding->pass = g_strdup(reduction->blamed.pass);
    memcpy(&reduction->judging, g_variant_get_data(judging), sizeof reduction->judging);
}

GBytes *reduction_to_bytes(const struct reduction *reduction)
{
    g_autoptr(GVariant) packed = g_variant_ref_sink(g_variant_new(
        "(bb^aym@" FAULT_TYPE ")", reduction->in_baseline, reduction->is_invalid,
        reduction->doubt ? reduction->doubt : "", reduction->signed_finding ? pack_fault(reduction) : NULL));
    return g_variant_get_data_as_bytes(packed);
}

struct reduction reduction_from_bytes(GBytes *bytes)
{
    g_autoptr(GVariant) packed =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("(bbaym" FAULT_TYPE ")"), bytes, true));
    g_autoptr(GVariant) fault = NULL;
    gboolean in_baseline, is_invalid;
    const char *doubt;
    g_variant_get(packed, "(bb^&aym@" FAULT_TYPE ")", &in_baseline, &is_invalid, &doubt, &fault);
    struct reduction reduction = {
        .in_baseline = in_baseline, .is_invalid = is_invalid, .doubt = *doubt ? g_strdup(doubt) : NULL};
    if (fault)
        unpack_fault(fault, &reduction);
    return reduction;
}
