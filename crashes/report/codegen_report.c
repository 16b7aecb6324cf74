#include "crashes/report/codegen_report.h"

#include "base/shell.h"
#include "ir/module.h"
#include "ir/module_text.h"
#include "subjects/codegen/llc_options.h"

#include <elf.h>
#include <llvm/Config/llvm-config.h>

static char *join(GStrvBuilder *builder)
{
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return shell_join((const char *const *)words);
}

static char *llc_options_of(const struct finding *finding, const char *text)
{
    g_auto(scoped_context) context = context_new();
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (const char *const *plugin = finding->config.subject.plugins; plugin && *plugin; plugin++)
        g_strv_builder_add_many(words, "-load", *plugin, NULL);
    llc_spell(&finding->config.subject, module_from_text(context, text ? text : ""), words);
    return join(words);
}

char *llc_command(const struct finding *finding, const char *text)
{
    g_autofree char *options = llc_options_of(finding, text);
    return g_strconcat("llc ", options, NULL);
}

const struct architecture *architecture_of_module(const char *text)
{
    g_autofree char *triple = text_triple(text);
    return architecture_of(triple);
}

char *codegen_script(const struct finding *finding, const reproducer *reduced)
{
    const struct stand_alone *test = &reduced->judgement.stand_alone;
    g_autofree char *options = llc_options_of(finding, reduced->text),
                    *own_llc = g_strdup_printf("llc-%" G_GUINT64_FORMAT,
                                               g_ascii_strtoull(finding->version, NULL, 10));
    GString *script = g_string_new(NULL);
    g_string_printf(script, "set -e\nllc=${LLC:-%s}\n\"$llc\" %s -filetype=obj reduced.ll -o reduced.o\n",
                    own_llc, options);
    if (!test->driver && finding->verdict == VERDICT_MISCOMPILE)
        g_string_append(
            script, "echo 'Compiled, but not run: only passfuzz repro can repeat this run.' >&2\nexit 3\n");
    if (!test->driver)
        return g_string_free(script, false);
    const struct architecture *architecture = architecture_of_module(reduced->text);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (architecture->emulator)
        emulator_spell(architecture, test->vscale, words);
    g_strv_builder_add(words, "./test");
    g_autofree char *run = join(words);
    /* Values reach the stubs through memory, so it does no harm that the C library has another float ABI. */
    bool has_other_abi =
        architecture->elf_machine == EM_RISCV && !g_regex_match_simple("\\+d\\b", options, 0, 0);
    if (test->guarded_section)
        g_string_append_printf(script,
                               "echo 'SECTIONS { .guarded : { . += 256; *(%s) passfuzz_end = .; . += 256; } "
                               "} INSERT AFTER .data;' >guard.ld\n",
                               test->guarded_section);
    g_string_append_printf(script,
                           "\"$llc\" %s -filetype=obj stubs.ll -o stubs.o\n"
                           "clang-%d --target=%s-linux-gnu -fuse-ld=lld%s%s driver.c registers.S reduced.o "
                           "stubs.o -lm -o test\n%s\n",
                           options, LLVM_VERSION_MAJOR, architecture->name,
                           has_other_abi ? " -Wl,--noinhibit-exec" : "",
                           test->guarded_section ? " -T guard.ld" : "", run);
    return g_string_free(script, false);
}

char *codegen_miscompile_title(const struct finding *finding)
{
    g_autoptr(GString) operations = g_string_new(NULL);
    const char *target = "";
    for (char **feature = finding->features; *feature; feature++)
        if (architecture_of(*feature))
            target = *feature;
        else
            g_string_append_printf(operations, "%s%s", operations->len ? ", " : "", *feature);
    return g_strdup_printf("%s miscompiles %s for %s", finding->pass,
                           operations->len ? operations->str : "data", target);
}
