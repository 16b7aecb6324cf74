// LLVM's own view of dominators and loops, against which ours are checked.
#include "ir/bridge.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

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
