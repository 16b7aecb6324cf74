/* The edits that edit_table lists, by the file that defines them. */
#pragma once

#include "crashes/reduce/edit.h"

typedef void edit_function(struct editor *editor, LLVMModuleRef module, LLVMValueRef value);

/* globals.c */
edit_function edit_whole_module, edit_drop_module_extras, edit_drop_forced_option, edit_drop_target,
    edit_drop_layout_part, edit_drop_body, edit_drop_unused_global, edit_drop_all_calls, edit_expose_global,
    edit_zero_initializer, edit_drop_parameters, edit_drop_result;
/* control.c */
edit_function edit_take_first_edge, edit_take_other_edge, edit_return_early, edit_drop_switch_case,
    edit_drop_destination, edit_drop_clause, edit_merge_blocks, edit_skip_empty_block, edit_drop_orphan_block,
    edit_inline_call;
/* values.c */
edit_function edit_drop_effect, edit_plain_effect, edit_value_to_zero, edit_value_to_one,
    edit_value_to_operand, edit_value_to_argument, edit_return_value, edit_return_operand, edit_show_operand,
    edit_show_earlier, edit_plain_branch, edit_operand_to_zero, edit_operand_to_one, edit_operand_to_argument,
    edit_annotation_to_argument, edit_share_argument, edit_lane_to_zero, edit_plain_opcode;
/* annotations.c */
edit_function edit_drop_flags, edit_drop_attributes, edit_drop_cpu_feature, edit_drop_metadata,
    edit_plain_access, edit_plain_global;
