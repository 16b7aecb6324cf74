// A machine pass that runs after register allocation, on any target. It deletes the reload of a register that
// still holds what was spilled from it. With -forward-spills-fault it overlooks that calls clobber registers.
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>

using namespace llvm;

// NOLINTBEGIN(bugprone-throwing-static-initialization): this is how a plugin registers
namespace
{
cl::opt<bool> has_fault("forward-spills-fault");

struct ForwardSpills : MachineFunctionPass {
    static inline char ID;
    ForwardSpills() : MachineFunctionPass(ID)
    {
    }

    static bool clobbers(const MachineInstr &inst, Register spilled, const TargetRegisterInfo *registers)
    {
        return !(has_fault && inst.isCall()) && inst.modifiesRegister(spilled, registers);
    }

    // The reload that `spill` makes needless, or null.
    static MachineInstr *find_reload(MachineInstr &spill, const TargetSubtargetInfo &target)
    {
        int slot = 0, other = 0;
        Register spilled = target.getInstrInfo()->isStoreToStackSlot(spill, slot);
        if (!spilled || !spill.getMF()->getFrameInfo().isSpillSlotObjectIndex(slot))
            return nullptr;
        for (MachineInstr &inst :
             make_range(std::next(spill.getIterator()), spill.getParent()->instr_end())) {
            if (target.getInstrInfo()->isLoadFromStackSlot(inst, other) == spilled && other == slot)
                return &inst;
            bool names_slot = any_of(inst.operands(), [slot](const MachineOperand &operand) {
                return operand.isFI() && operand.getIndex() == slot;
            });
            if (names_slot || clobbers(inst, spilled, target.getRegisterInfo()))
                break;
        }
        return nullptr;
    }

    bool runOnMachineFunction(MachineFunction &function) override
    {
        if (skipFunction(function.getFunction()))
            return false;
        const TargetSubtargetInfo &target = function.getSubtarget();
        bool changed = false;
        for (MachineBasicBlock &block : function)
            for (MachineInstr &spill : block) {
                MachineInstr *reload = find_reload(spill, target);
                if (!reload)
                    continue;
                for (MachineInstr &inst : make_range(spill.getIterator(), reload->getIterator()))
                    inst.clearKillInfo();
                reload->eraseFromParent();
                changed = true;
            }
        return changed;
    }
};

RegisterPass<ForwardSpills> registration("forward-spills", "Forward spills");
RegisterTargetPassConfigCallback insertion([](TargetMachine &, PassManagerBase &, TargetPassConfig *config) {
    config->insertPass(&StackSlotColoringID, &ForwardSpills::ID);
});
} // namespace
// NOLINTEND(bugprone-throwing-static-initialization)

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "forward-spills", "1", [](PassBuilder &) {}};
}
