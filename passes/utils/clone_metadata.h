/* The part of cloning that concerns metadata, for clone.c. */
#pragma once

#include "passes/utils/cloner.h"

/* Gives each alias scope in the list `scopes` a new one as its stand-in, unless it has one. */
void clone_alias_scopes(struct cloner *cloner, LLVMMetadataRef scopes);
/* A new subprogram, which then stands in for the old one in all scopes, variables and locations. */
LLVMMetadataRef clone_subprogram(struct cloner *cloner, LLVMMetadataRef subprogram);
/* `node` itself if nothing that it refers to has a stand-in, else a copy that refers to the stand-ins. */
LLVMMetadataRef clone_remap_node(struct cloner *cloner, LLVMMetadataRef node);
/* Remaps the attachments, the debug location and the nodes in the debug records of `copy`. */
void clone_remap_attachments(struct cloner *cloner, LLVMValueRef copy);
