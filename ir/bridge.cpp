// The only C++ in passfuzz: thin exports beyond LLVM's C API. bridge.h describes each of them.
#include "ir/bridge.h"
#include "ir/pass.h"

#include <glib.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/ConstantRangeList.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/NoFolder.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace
{

char *owned(StringRef text)
{
    return g_strndup(text.empty() ? "" : text.data(), text.size());
}

char *message(Error error)
{
    return error ? owned(toString(std::move(error))) : nullptr;
}

// Implements the pass interface directly, since the usual mixin gives all instances of a class one name.
template <typename Unit> struct OwnPass : detail::PassConcept<Unit, AnalysisManager<Unit>> {
    const pass *descriptor;

    explicit OwnPass(const pass *descriptor) : descriptor(descriptor)
    {
    }
    PreservedAnalyses run(Unit &unit, AnalysisManager<Unit> &) override
    {
        bool changed;
        if constexpr (std::is_same_v<Unit, Module>)
            changed = pass_run_on_module(descriptor, wrap(&unit));
        else
            changed = pass_run_on_function(descriptor, wrap(&unit));
        return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
    }
    void printPipeline(raw_ostream &out, function_ref<StringRef(StringRef)>) override
    {
        out << name();
    }
    StringRef name() const override
    {
        return descriptor->name;
    }
    bool isRequired() const override
    {
        return false;
    }
};

template <typename Unit> struct OwnPassManager : PassManager<Unit> {
    static void add(PassManager<Unit> &manager, const pass *descriptor)
    {
        (manager.*&OwnPassManager::Passes).push_back(std::make_unique<OwnPass<Unit>>(descriptor));
    }
};

void register_own_passes(PassBuilder &builder)
{
    using Inner = ArrayRef<PassBuilder::PipelineElement>;
    builder.registerPipelineParsingCallback([](StringRef name, FunctionPassManager &manager, Inner inner) {
        const pass *found = pass_find(name.data(), name.size());
        if (!found || !found->run_on_function || !inner.empty())
            return false;
        OwnPassManager<Function>::add(manager, found);
        return true;
    });
    builder.registerPipelineParsingCallback([](StringRef name, ModulePassManager &manager, Inner inner) {
        const pass *found = pass_find(name.data(), name.size());
        if (!found || !inner.empty())
            return false;
        if (found->run_on_module) {
            OwnPassManager<Module>::add(manager, found);
            return true;
        }
        FunctionPassManager functions;
        OwnPassManager<Function>::add(functions, found);
        manager.addPass(createModuleToFunctionPassAdaptor(std::move(functions)));
        return true;
    });
}

LLVMValueRef function_of(const Any &unit)
{
    if (const auto *function = any_cast<const Function *>(&unit))
        return wrap(*function);
    if (const auto *loop = any_cast<const Loop *>(&unit))
        return wrap((*loop)->getHeader()->getParent());
    return nullptr;
}

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "passfuzz", "1", register_own_passes};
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
    void after(StringRef pass)
    {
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
        [self](StringRef pass, Any, const auto &) { self->after(pass); });
    self->callbacks.registerAfterPassInvalidatedCallback(
        [self](StringRef pass, const auto &) { self->after(pass); });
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

void bridge_on_out_of_memory(void (*handler)())
{
    std::set_new_handler(handler);
    remove_bad_alloc_error_handler();
    if (handler)
        install_bad_alloc_error_handler([](void *, const char *, bool) { std::get_new_handler()(); });
}

char *bridge_parse_module(LLVMContextRef context, const char *name, const char *data, size_t size_bytes,
                          LLVMModuleRef *module)
{
    // The upgrade of debug info runs the verifier, and aborts where that fails.
    static auto *no_upgrade =
        static_cast<cl::opt<bool> *>(cl::getRegisteredOptions()["disable-auto-upgrade-debug-info"]);
    no_upgrade->setValue(true);
    ParserCallbacks callbacks([](StringRef triple, StringRef layout) -> std::optional<std::string> {
        if (!layout.empty() || triple.empty() || Triple(triple).getArch() == Triple::UnknownArch)
            return std::nullopt;
        return Triple(triple).computeDataLayout();
    });
    SMDiagnostic diagnostic;
    auto buffer = MemoryBuffer::getMemBufferCopy(StringRef(data, size_bytes), name);
    *module = wrap(parseIR(*buffer, diagnostic, *unwrap(context), callbacks).release());
    if (*module)
        return nullptr;
    std::string text;
    raw_string_ostream out(text);
    diagnostic.print(nullptr, out, false, false);
    return owned(text);
}

char *bridge_verify_module(LLVMModuleRef module, bool *broken_debug_info)
{
    std::string text;
    raw_string_ostream out(text);
    return verifyModule(*unwrap(module), &out, broken_debug_info) ? owned(text) : nullptr;
}

char *bridge_print_module(LLVMModuleRef module, bool keep_use_order)
{
    std::string text;
    raw_string_ostream out(text);
    unwrap(module)->print(out, nullptr, keep_use_order);
    return owned(text);
}

char *metadata_kind_name(LLVMContextRef context, unsigned kind)
{
    SmallVector<StringRef> names;
    unwrap(context)->getMDKindNames(names);
    return owned(names[kind]);
}

char *intrinsic_base_name(unsigned intrinsic)
{
    return owned(Intrinsic::getBaseName(intrinsic));
}

void global_erase(LLVMValueRef global)
{
    unwrap<GlobalValue>(global)->eraseFromParent();
}

void bridge_erase_named_metadata(LLVMNamedMDNodeRef node)
{
    unwrap(node)->eraseFromParent();
}

void bridge_sort_uses(LLVMValueRef value, uint64_t (*rank)(void *context, LLVMUseRef use), void *context)
{
    unwrap(value)->sortUseList(
        [=](const Use &a, const Use &b) { return rank(context, wrap(&a)) < rank(context, wrap(&b)); });
}

unsigned inst_flags(LLVMValueRef value)
{
    const Value *v = unwrap(value);
    if (!v->getRawSubclassOptionalData())
        return 0;
    if (const auto *op = dyn_cast<OverflowingBinaryOperator>(v))
        return op->hasNoUnsignedWrap() * FLAG_NUW | op->hasNoSignedWrap() * FLAG_NSW;
    if (const auto *op = dyn_cast<TruncInst>(v))
        return op->hasNoUnsignedWrap() * FLAG_NUW | op->hasNoSignedWrap() * FLAG_NSW;
    if (const auto *op = dyn_cast<GEPOperator>(v))
        return op->isInBounds() * FLAG_INBOUNDS | op->hasNoUnsignedSignedWrap() * FLAG_NUSW |
               op->hasNoUnsignedWrap() * FLAG_NUW;
    if (const auto *op = dyn_cast<PossiblyExactOperator>(v))
        return op->isExact() * FLAG_EXACT;
    if (const auto *op = dyn_cast<PossiblyDisjointInst>(v))
        return op->isDisjoint() * FLAG_DISJOINT;
    if (const auto *op = dyn_cast<PossiblyNonNegInst>(v))
        return op->hasNonNeg() * FLAG_NNEG;
    if (const auto *op = dyn_cast<ICmpInst>(v))
        return op->hasSameSign() * FLAG_SAMESIGN;
    return isa<FPMathOperator>(v) ? LLVMGetFastMathFlags(value) * FLAG_REASSOC : 0;
}

unsigned inst_possible_flags(LLVMValueRef inst)
{
    const Value *v = unwrap(inst);
    return (isa<OverflowingBinaryOperator>(v) || isa<TruncInst>(v)) * (FLAG_NUW | FLAG_NSW) |
           isa<GetElementPtrInst>(v) * (FLAG_INBOUNDS | FLAG_NUSW | FLAG_NUW) |
           isa<PossiblyExactOperator>(v) * FLAG_EXACT | isa<PossiblyDisjointInst>(v) * FLAG_DISJOINT |
           isa<PossiblyNonNegInst>(v) * FLAG_NNEG | isa<ICmpInst>(v) * FLAG_SAMESIGN |
           isa<FPMathOperator>(v) * FLAGS_FAST_MATH;
}

void inst_set_flags(LLVMValueRef inst, unsigned flags)
{
    auto *i = unwrap<Instruction>(inst);
    flags &= inst_possible_flags(inst);
    i->clearSubclassOptionalData();
    if (isa<GetElementPtrInst>(i)) {
        LLVMGEPSetNoWrapFlags(inst, (flags & FLAG_INBOUNDS ? LLVMGEPFlagInBounds : 0) |
                                        (flags & FLAG_NUSW ? LLVMGEPFlagNUSW : 0) |
                                        (flags & FLAG_NUW ? LLVMGEPFlagNUW : 0));
        return;
    }
    if (flags & FLAG_NUW)
        i->setHasNoUnsignedWrap();
    if (flags & FLAG_NSW)
        i->setHasNoSignedWrap();
    if (flags & FLAG_EXACT)
        i->setIsExact();
    if (flags & FLAG_DISJOINT)
        cast<PossiblyDisjointInst>(i)->setIsDisjoint(true);
    if (flags & FLAG_NNEG)
        i->setNonNeg();
    if (flags & FLAG_SAMESIGN)
        cast<ICmpInst>(i)->setSameSign();
    if (flags & FLAGS_FAST_MATH)
        LLVMSetFastMathFlags(inst, flags / FLAG_REASSOC);
}

uint32_t inst_details(LLVMValueRef inst)
{
    struct Exposed : Value {
        using Value::getSubclassDataFromValue;
    };
    const auto *i = unwrap<Instruction>(inst);
    return uint32_t{(i->*&Exposed::getSubclassDataFromValue)()} << 16 | i->getRawSubclassOptionalData() << 1 |
           i->hasMetadataOtherThanDebugLoc() * DETAIL_HAS_METADATA;
}

void inst_move_before(LLVMValueRef inst, LLVMValueRef position)
{
    auto *before = unwrap<Instruction>(position);
    BasicBlock::iterator at = before->getIterator();
    at.setHeadBit(isa<PHINode>(unwrap(inst)));
    unwrap<Instruction>(inst)->moveBefore(*before->getParent(), at);
}

void inst_insert(LLVMValueRef inst, LLVMBasicBlockRef block, LLVMValueRef position)
{
    BasicBlock::iterator at = position ? unwrap<Instruction>(position)->getIterator() : unwrap(block)->end();
    at.setHeadBit(isa<PHINode>(unwrap(inst)));
    unwrap<Instruction>(inst)->insertInto(unwrap(block), at);
}

void block_splice_tail(LLVMBasicBlockRef to, LLVMValueRef first)
{
    BasicBlock *from = unwrap<Instruction>(first)->getParent();
    BasicBlock::iterator start = unwrap<Instruction>(first)->getIterator();
    start.setHeadBit(true);
    unwrap(to)->splice(unwrap(to)->end(), from, start, from->end());
}

bool inst_comes_before(LLVMValueRef a, LLVMValueRef b)
{
    return unwrap<Instruction>(a)->comesBefore(unwrap<Instruction>(b));
}

unsigned use_operand_index(LLVMUseRef use)
{
    return unwrap(use)->getOperandNo();
}

bool inst_is_same_operation(LLVMValueRef a, LLVMValueRef b)
{
    return unwrap<Instruction>(a)->isIdenticalToWhenDefined(unwrap<Instruction>(b));
}

int phi_find_entry(LLVMValueRef phi, LLVMBasicBlockRef block)
{
    auto blocks = unwrap<PHINode>(phi)->blocks();
    auto found = find(blocks, unwrap(block));
    return found == blocks.end() ? -1 : found - blocks.begin();
}

void phi_remove_entry(LLVMValueRef phi, unsigned index)
{
    unwrap<PHINode>(phi)->removeIncomingValue(index, false);
}

void phi_set_block(LLVMValueRef phi, unsigned index, LLVMBasicBlockRef block)
{
    unwrap<PHINode>(phi)->setIncomingBlock(index, unwrap(block));
}

void switch_remove_case(LLVMValueRef inst, unsigned successor)
{
    auto *choice = unwrap<SwitchInst>(inst);
    SwitchInstProfUpdateWrapper(*choice).removeCase(choice->case_begin() + (successor - 1));
}

// The C API calls only members of the common base class, which reaches its folder through a reference.
LLVMBuilderRef literal_builder_new(LLVMContextRef context)
{
    return reinterpret_cast<LLVMBuilderRef>(new IRBuilder<NoFolder>(*unwrap(context)));
}

void literal_builder_free(LLVMBuilderRef builder)
{
    delete reinterpret_cast<IRBuilder<NoFolder> *>(builder);
}

bool type_has_fixed_size(LLVMTypeRef type)
{
    return unwrap(type)->isSized() && !unwrap(type)->isScalableTy();
}

unsigned layout_index_bits(LLVMTargetDataRef layout, LLVMTypeRef pointer_type)
{
    return unwrap(layout)->getIndexTypeSizeInBits(unwrap(pointer_type));
}

unsigned layout_alloca_address_space(LLVMTargetDataRef layout)
{
    return unwrap(layout)->getAllocaAddrSpace();
}

bool layout_is_non_integral(LLVMTargetDataRef layout, LLVMTypeRef pointer_type)
{
    return unwrap(layout)->isNonIntegralPointerType(unwrap(pointer_type));
}

bool layout_is_legal_integer(LLVMTargetDataRef layout, unsigned width_bits)
{
    return unwrap(layout)->isLegalInteger(width_bits);
}

bool value_has_debug_uses(LLVMValueRef value)
{
    auto *wrapped = LocalAsMetadata::getIfExists(unwrap(value));
    return wrapped &&
           !(wrapped->getAllDbgVariableRecordUsers().empty() && wrapped->getAllArgListUsers().empty());
}

bool inst_has_attachments(LLVMValueRef inst)
{
    return unwrap<Instruction>(inst)->hasMetadataOtherThanDebugLoc();
}

bool global_has_attachments(LLVMValueRef global)
{
    return unwrap<GlobalObject>(global)->hasMetadata();
}

size_t module_instruction_count(LLVMModuleRef module)
{
    size_t count = 0;
    for (const Function &function : *unwrap(module))
        for (const BasicBlock &block : function)
            count += block.size();
    return count;
}

unsigned pointer_index_width(LLVMTargetDataRef layout, unsigned address_space)
{
    return unwrap(layout)->getIndexSizeInBits(address_space);
}

bool type_is_scalable(LLVMTypeRef type)
{
    return unwrap(type)->isScalableTy();
}

bool function_is_library(LLVMValueRef function)
{
    static const TargetLibraryInfoImpl library{Triple()};
    LibFunc which;
    return library.getLibFunc(*unwrap<Function>(function), which);
}

void debug_record_erase(LLVMDbgRecordRef record)
{
    unwrap(record)->eraseFromParent();
}

void debug_records_clone(LLVMValueRef to, LLVMValueRef from)
{
    unwrap<Instruction>(to)->cloneDebugInfoFrom(unwrap<Instruction>(from));
}

void debug_records_remap(LLVMValueRef inst, LLVMValueRef (*map)(void *context, LLVMValueRef value),
                         void *context)
{
    for (DbgVariableRecord &record : filterDbgVars(unwrap<Instruction>(inst)->getDbgRecordRange())) {
        for (unsigned i = 0; i < record.getNumVariableLocationOps(); i++)
            if (Value *old = record.getVariableLocationOp(i))
                if (LLVMValueRef mapped = map(context, wrap(old)))
                    record.replaceVariableLocationOp(i, unwrap(mapped));
        if (record.isDbgAssign() && record.getAddress())
            if (LLVMValueRef mapped = map(context, wrap(record.getAddress())))
                record.setAddress(unwrap(mapped));
    }
}

void debug_records_remap_metadata(LLVMValueRef inst,
                                  LLVMMetadataRef (*map)(void *context, LLVMMetadataRef node), void *context)
{
    auto mapped = [=](auto *node) { return static_cast<decltype(node)>(unwrap(map(context, wrap(node)))); };
    for (DbgRecord &record : unwrap<Instruction>(inst)->getDbgRecordRange()) {
        record.setDebugLoc(mapped(record.getDebugLoc().get()));
        if (auto *label = dyn_cast<DbgLabelRecord>(&record)) {
            label->setLabel(mapped(label->getLabel()));
            continue;
        }
        auto &variable = cast<DbgVariableRecord>(record);
        variable.setVariable(mapped(variable.getVariable()));
        if (variable.isDbgAssign())
            variable.setAssignId(mapped(variable.getAssignID()));
    }
}

void debug_declares_add_value(LLVMValueRef alloca, LLVMValueRef value, LLVMValueRef position)
{
    auto *before = unwrap<Instruction>(position);
    for (DbgVariableRecord *declare : findDVRDeclares(unwrap(alloca)))
        if (!declare->getExpression()->isComplex())
            before->getParent()->insertDbgRecordBefore(
                DbgVariableRecord::createDbgVariableRecord(unwrap(value), declare->getVariable(),
                                                           declare->getExpression(), declare->getDebugLoc()),
                before->getIterator());
}

void debug_declares_add_part(LLVMValueRef alloca, LLVMValueRef part, uint64_t offset_bytes,
                             uint64_t size_bytes)
{
    for (DbgVariableRecord *declare : findDVRDeclares(unwrap(alloca))) {
        uint64_t whole_bits = declare->getFragmentSizeInBits().value_or(0);
        std::optional<DIExpression *> expression = declare->getExpression();
        if ((*expression)->isComplex() || offset_bytes + size_bytes > std::min<uint64_t>(whole_bits, ~0u) / 8)
            continue;
        if (8 * size_bytes < whole_bits)
            expression =
                DIExpression::createFragmentExpression(*expression, 8 * offset_bytes, 8 * size_bytes);
        if (expression)
            DbgVariableRecord::createDVRDeclare(unwrap(part), declare->getVariable(), *expression,
                                                declare->getDebugLoc(), *declare);
    }
}

void debug_declares_erase(LLVMValueRef alloca)
{
    for (DbgVariableRecord *declare : findDVRDeclares(unwrap(alloca)))
        declare->eraseFromParent();
}

unsigned node_operand_count(LLVMMetadataRef node)
{
    return isa<MDNode>(unwrap(node)) ? unwrap<MDNode>(node)->getNumOperands() : 0;
}

LLVMMetadataRef node_operand(LLVMMetadataRef node, unsigned index)
{
    return wrap(unwrap<MDNode>(node)->getOperand(index).get());
}

bool node_is_distinct(LLVMMetadataRef node)
{
    return unwrap<MDNode>(node)->isDistinct();
}

LLVMMetadataRef node_draft(LLVMMetadataRef node)
{
    return wrap(unwrap<MDNode>(node)->clone().release());
}

void node_set_operand(LLVMMetadataRef node, unsigned index, LLVMMetadataRef value)
{
    unwrap<MDNode>(node)->replaceOperandWith(index, unwrap(value));
}

LLVMMetadataRef node_finish(LLVMMetadataRef draft, bool distinct)
{
    TempMDNode node(unwrap<MDNode>(draft));
    return wrap(distinct ? MDNode::replaceWithDistinct(std::move(node))
                         : MDNode::replaceWithUniqued(std::move(node)));
}

LLVMValueRef function_new_like(LLVMValueRef model, LLVMTypeRef type)
{
    auto *old = unwrap<Function>(model);
    Function *function = Function::Create(unwrap<FunctionType>(type), old->getLinkage(),
                                          old->getAddressSpace(), "", old->getParent());
    function->copyAttributesFrom(old);
    return wrap(function);
}

void function_drop_body(LLVMValueRef function)
{
    unwrap<Function>(function)->dropAllReferences();
}

void function_copy_properties(LLVMValueRef to, LLVMValueRef from)
{
    unwrap<Function>(to)->copyAttributesFrom(unwrap<Function>(from));
}

void global_move_to(LLVMValueRef global, LLVMModuleRef module)
{
    unwrap<GlobalValue>(global)->removeFromParent();
    if (auto *function = dyn_cast<Function>(unwrap(global)))
        unwrap(module)->getFunctionList().push_back(function);
    else
        unwrap(module)->insertGlobalVariable(unwrap<GlobalVariable>(global));
}

bool alloca_has_abi_role(LLVMValueRef alloca)
{
    return unwrap<AllocaInst>(alloca)->isUsedWithInAlloca() || unwrap<AllocaInst>(alloca)->isSwiftError();
}

const uint64_t *const_int_words(LLVMValueRef constant)
{
    return unwrap<ConstantInt>(constant)->getValue().getRawData();
}

void const_float_bits(LLVMValueRef constant, uint64_t words[2])
{
    APInt bits = unwrap<ConstantFP>(constant)->getValueAPF().bitcastToAPInt().zext(128);
    std::copy_n(bits.getRawData(), 2, words);
}

LLVMValueRef const_splat_value(LLVMValueRef constant)
{
    auto *c = unwrap<Constant>(constant);
    return c->getType()->isVectorTy() ? wrap(c->getSplatValue()) : nullptr;
}

bool const_gep_has_inrange(LLVMValueRef constant)
{
    return cast<GEPOperator>(unwrap(constant))->getInRange().has_value();
}

void const_remove_dead_users(LLVMValueRef constant)
{
    unwrap<Constant>(constant)->removeDeadConstantUsers();
}

bool global_is_dso_local(LLVMValueRef global)
{
    return unwrap<GlobalValue>(global)->isDSOLocal();
}

void global_set_dso_local(LLVMValueRef global, bool local)
{
    unwrap<GlobalValue>(global)->setDSOLocal(local);
}

unsigned attribute_range(LLVMAttributeRef attribute, const uint64_t **lower, const uint64_t **upper)
{
    const ConstantRange &range = unwrap(attribute).getValueAsConstantRange();
    *lower = range.getLower().getRawData();
    *upper = range.getUpper().getRawData();
    return range.getBitWidth();
}

bool attribute_initializes(LLVMAttributeRef attribute, unsigned index, int64_t *lower, int64_t *upper)
{
    ArrayRef<ConstantRange> ranges = unwrap(attribute).getValueAsConstantRangeList();
    if (index >= ranges.size())
        return false;
    *lower = ranges[index].getLower().getSExtValue();
    *upper = ranges[index].getUpper().getSExtValue();
    return true;
}

unsigned attribute_kind(LLVMAttributeRef attribute)
{
    return unwrap(attribute).isStringAttribute() ? 0 : unwrap(attribute).getKindAsEnum();
}

char *attribute_to_string(LLVMAttributeRef attribute)
{
    return owned(unwrap(attribute).getAsString());
}

const void *attributes_identity(LLVMValueRef function_or_call)
{
    if (const auto *function = dyn_cast<Function>(unwrap(function_or_call)))
        return function->getAttributes().getRawPointer();
    return unwrap<CallBase>(function_or_call)->getAttributes().getRawPointer();
}

LLVMValueRef fold_inst(LLVMValueRef inst, LLVMValueRef *operands, unsigned count)
{
    auto *i = unwrap<Instruction>(inst);
    ArrayRef<Constant *> constants(unwrap<Constant>(operands, count), count);
    if (!isa<CallBase>(i))
        return wrap(ConstantFoldInstOperands(i, constants, i->getDataLayout(), nullptr, false));
    TargetLibraryInfoImpl baseline(i->getModule()->getTargetTriple());
    TargetLibraryInfo library(baseline, i->getFunction());
    return wrap(ConstantFoldInstOperands(i, constants, i->getDataLayout(), &library, false));
}

LLVMValueRef fold_load(LLVMModuleRef module, LLVMValueRef constant_pointer, LLVMTypeRef type)
{
    return wrap(ConstantFoldLoadFromConstPtr(unwrap<Constant>(constant_pointer), unwrap(type),
                                             unwrap(module)->getDataLayout()));
}

void bridge_visit_structure(LLVMValueRef function,
                            void (*visit)(void *context, LLVMBasicBlockRef block, LLVMBasicBlockRef dominator,
                                          LLVMBasicBlockRef loop_header),
                            void *context)
{
    DominatorTree dominators(*unwrap<Function>(function));
    LoopInfo loops(dominators);
    for (BasicBlock &block : *unwrap<Function>(function)) {
        const DomTreeNode *node = dominators.getNode(&block);
        const Loop *loop = loops.getLoopFor(&block);
        if (node)
            visit(context, wrap(&block), node->getIDom() ? wrap(node->getIDom()->getBlock()) : nullptr,
                  loop ? wrap(loop->getHeader()) : nullptr);
    }
}

bool bridge_is_lcssa(LLVMValueRef function)
{
    DominatorTree dominators(*unwrap<Function>(function));
    LoopInfo loops(dominators);
    return all_of(loops, [&](const Loop *loop) { return loop->isRecursivelyLCSSAForm(dominators, loops); });
}

bool function_is_irreducible(LLVMValueRef function)
{
    DominatorTree dominators(*unwrap<Function>(function));
    ReversePostOrderTraversal<const Function *> order(unwrap<Function>(function));
    return containsIrreducibleCFG<const BasicBlock *>(order, LoopInfo(dominators));
}

bool function_has_loop_with_several_exits(LLVMValueRef function)
{
    LoopInfo loops{DominatorTree(*unwrap<Function>(function))};
    return any_of(loops.getLoopsInPreorder(),
                  [](const Loop *loop) { return !loop->hasNoExitBlocks() && !loop->getUniqueExitBlock(); });
}
