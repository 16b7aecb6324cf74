/* Programs may compare the addresses of functions, so most duplicates must each keep their own. */
#pragma once

#include "ir/walk.h"

/* Whether every use of `function` could name a duplicate instead: it is internal and `unnamed_addr`. */
bool address_can_be_replaced(LLVMValueRef function);
