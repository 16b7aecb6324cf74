#include "crashes/triage/assess.h"

#include "crashes/triage/codegen_blame.h"
#include "crashes/triage/impact.h"
#include "ir/module.h"
#include "ir/module_text.h"
#include "subjects/forcing.h"

static void note_forced_options(struct finding *finding, const char *text)
{
    g_auto(scoped_context) context = context_new();
    g_strfreev(finding->forced_options);
    forcing_command_line(module_from_text(context, text), finding->config.subject.llvm_options,
                         &finding->forced_options, NULL);
}

void finding_assess(struct finding *finding, struct subject_process *process, const reproducer *reduced,
                    struct versions *versions)
{
    finding_set_fault(finding, &reduced->judgement);
    repro_config_note_limits(&finding->config, subject_process_limits(process), finding->verdict);
    spec_narrow_target(&finding->config.subject, reduced->text);
    note_forced_options(finding, reduced->text);
    finding->instructions = text_instruction_count(reduced->text);
    g_free(finding->pipeline);
    finding->pipeline = subject_process_nest(process, reduced->pipeline);
    if (!finding->pipeline)
        finding->pipeline = g_strdup(reduced->pipeline);
    if (finding_is_of_code_generator(finding)) {
        g_free(finding->conditions);
        finding->conditions = describe_conditions(process, reduced);
    }
    finding->impact = impact_assess(process, reduced, finding);
    json_decref(finding->affects);
    finding->affects = versions_replay(versions, process, reduced, finding->pipeline);
}
