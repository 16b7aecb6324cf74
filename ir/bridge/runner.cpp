// Parses and runs pipelines, loads plugins, and sets LLVM's options.
#include "ir/bridge/internal.h"
#include "ir/pass.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

static LLVMValueRef function_of(const Any &unit)
{
    if (const auto *function = any_cast<const Function *>(&unit))
        return wrap(*function);
    if (const auto *loop = any_cast<const Loop *>(&unit))
        return wrap((*loop)->getHeader()->getParent());
    return nullptr;
}

struct bridge_runner {
    PassInstrumentationCallbacks callbacks;
    OptNoneInstrumentation optnone{false};
    PassBuilder builder;
    LoopAnalysisManager loops;
    FunctionAnalysisManager functions;
    CGSCCAnalysisManager components;
    ModuleAnalysisManager modules;
    const pass_observer *observer = nullptr;
    LLVMTargetMachineRef machine = nullptr;
    const char *const *plugins = nullptr;

    explicit bridge_runner(TargetMachine *machine) : builder(machine, {}, std::nullopt, &callbacks)
    {
    }
    StringRef pass_name(StringRef class_name)
    {
        StringRef name = callbacks.getPassNameForClassName(class_name);
        return name.empty() ? class_name : name;
    }
    bool observes(StringRef class_name) const
    {
        return observer && !isSpecialPass(class_name, {"PassManager", "PassAdaptor", "AnalysisManagerProxy",
                                                       "RepeatedPass", "InlinerWrapperPass"});
    }
    bool before(StringRef pass, const Any &unit)
    {
        return !observes(pass) || !observer->before ||
               observer->before(observer->context, pass_name(pass).str().c_str(), function_of(unit));
    }
    void after(StringRef pass, const PreservedAnalyses &preserved)
    {
        if (observes(pass) && observer->reported_change && !preserved.areAllPreserved())
            observer->reported_change(observer->context, pass_name(pass).str().c_str());
        if (observes(pass) && observer->after)
            observer->after(observer->context, pass_name(pass).str().c_str());
    }
};

bridge_runner *bridge_runner_new(LLVMTargetMachineRef machine, const char *const *plugins, char **error)
{
    auto runner = std::make_unique<bridge_runner>(reinterpret_cast<TargetMachine *>(machine));
    bridge_runner *self = runner.get();
    self->machine = machine;
    self->plugins = plugins;
    for (; plugins && *plugins; plugins++) {
        Expected<PassPlugin> plugin = PassPlugin::Load(*plugins);
        if ((*error = message(plugin.takeError())))
            return nullptr;
        plugin->registerPassBuilderCallbacks(self->builder);
    }
    register_own_passes(self->builder);
    // LLVM asks before each optional pass, and announces every pass that then runs, required ones too.
    auto asked = std::make_shared<bool>(false);
    self->optnone.registerCallbacks(self->callbacks);
    self->callbacks.registerShouldRunOptionalPassCallback([self, asked](StringRef pass, Any unit) {
        *asked = true;
        return self->before(pass, unit);
    });
    self->callbacks.registerBeforeSkippedPassCallback([asked](StringRef, Any) { *asked = false; });
    self->callbacks.registerBeforeNonSkippedPassCallback([self, asked](StringRef pass, Any unit) {
        if (!std::exchange(*asked, false))
            self->before(pass, unit);
    });
    self->callbacks.registerAfterPassCallback(
        [self](StringRef pass, Any, const auto &preserved) { self->after(pass, preserved); });
    self->callbacks.registerAfterPassInvalidatedCallback(
        [self](StringRef pass, const auto &preserved) { self->after(pass, preserved); });
    self->builder.registerModuleAnalyses(self->modules);
    self->builder.registerCGSCCAnalyses(self->components);
    self->builder.registerFunctionAnalyses(self->functions);
    self->builder.registerLoopAnalyses(self->loops);
    self->builder.crossRegisterProxies(self->loops, self->functions, self->components, self->modules);
    return runner.release();
}

void bridge_runner_free(bridge_runner *runner)
{
    delete runner;
}

char *bridge_runner_parse(bridge_runner *runner, const char *text, char **expanded)
{
    ModulePassManager passes;
    if (char *error = message(runner->builder.parsePassPipeline(passes, text)))
        return error;
    std::string printed;
    raw_string_ostream out(printed);
    passes.printPipeline(out, [runner](StringRef name) { return runner->pass_name(name); });
    *expanded = owned(printed);
    return nullptr;
}

char *bridge_runner_run(bridge_runner *runner, const char *text, LLVMModuleRef module,
                        const pass_observer *observer)
{
    // A built pipeline keeps state, and some crash when they run a second time.
    ModulePassManager passes;
    if (char *error = message(runner->builder.parsePassPipeline(passes, text)))
        return error;
    runner->observer = observer;
    passes.run(*unwrap(module), runner->modules);
    runner->loops.clear();
    runner->functions.clear();
    runner->components.clear();
    runner->modules.clear();
    return nullptr;
}

// Instrumentation belongs to one context and cannot be taken off a runner, so each run has a new one.
char *bridge_runner_run_instrumented(bridge_runner *runner, const char *text, LLVMModuleRef module,
                                     const pass_observer *observer)
{
    LLVMContext &context = unwrap(module)->getContext();
    if (!cl::getRegisteredOptions()["opt-disable"]->getNumOccurrences()) {
        auto &bisection = static_cast<OptBisect &>(getGlobalPassGate());
        static const OptBisect unused = bisection;
        bisection = unused;
    }
    StandardInstrumentations instrumentation(context, false);
    char *error = nullptr;
    std::unique_ptr<bridge_runner> fresh(bridge_runner_new(runner->machine, runner->plugins, &error));
    if (!fresh)
        return error;
    for (const pass *const *own = pass_list(); *own; own++)
        fresh->callbacks.addClassToPassName((*own)->name, (*own)->name);
    instrumentation.registerCallbacks(fresh->callbacks, &fresh->modules);
    error = bridge_runner_run(fresh.get(), text, module, observer);
    instrumentation.getTimePasses().print();
    return error;
}

char *bridge_runner_pass_names(bridge_runner *runner)
{
    std::string names;
    raw_string_ostream out(names);
    runner->builder.printPassNames(out);
    return owned(names);
}

char *bridge_runner_pass_name(bridge_runner *runner, const char *class_name)
{
    return owned(runner->pass_name(class_name));
}

char *bridge_load_plugin(const char *path)
{
    return message(PassPlugin::Load(path).takeError());
}

char *bridge_set_llvm_options(int count, const char *const *options)
{
    std::vector<const char *> arguments{"LLVM"};
    arguments.insert(arguments.end(), options, options + count);
    std::string errors;
    raw_string_ostream out(errors);
    return cl::ParseCommandLineOptions(count + 1, arguments.data(), "", &out) ? nullptr : owned(errors);
}

bool bridge_has_llvm_option(const char *name)
{
    return cl::getRegisteredOptions().count(name);
}

bool bridge_set_llvm_option(const char *name, const char *value)
{
    cl::Option *option = cl::getRegisteredOptions().lookup(name);
    return option && !option->addOccurrence(0, name, value);
}

void bridge_reset_llvm_option(const char *name)
{
    if (cl::Option *option = cl::getRegisteredOptions().lookup(name))
        option->reset();
}

void bridge_on_out_of_memory(void (*handler)())
{
    std::set_new_handler(handler);
    remove_bad_alloc_error_handler();
    if (handler)
        install_bad_alloc_error_handler([](void *, const char *, bool) { std::get_new_handler()(); });
}
