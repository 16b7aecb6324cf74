#include "ir/optnone.h"

#include "ir/attributes.h"
#include "ir/walk.h"

const char optnone_advice[] =
    "Passes skip optnone functions, and `clang -O0` marks every function so. Compile with "
    "`clang -O1 -Xclang -disable-llvm-passes`, or add `-Xclang -disable-O0-optnone`.";

size_t count_optnone_functions(LLVMModuleRef module)
{
    unsigned optnone = attr_kind_named("optnone");
    size_t count = 0;
    FOR_EACH_FUNCTION(function, module)
        count +=
            !LLVMIsDeclaration(function) && LLVMGetEnumAttributeAtIndex(function, ATTRS_OF_FUNCTION, optnone);
    return count;
}
