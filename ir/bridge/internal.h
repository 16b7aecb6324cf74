// What the C++ files of the bridge share.
#pragma once

#include "ir/bridge.h"

#include <glib.h>
#include <llvm/Support/Error.h>

namespace llvm
{
class PassBuilder;
}

// Makes the pf- passes known to a pipeline's parser.
void register_own_passes(llvm::PassBuilder &builder);

inline char *owned(llvm::StringRef text)
{
    return g_strndup(text.empty() ? "" : text.data(), text.size());
}

inline char *message(llvm::Error error)
{
    return error ? owned(llvm::toString(std::move(error))) : nullptr;
}
