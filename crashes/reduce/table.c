/* Edits that can remove much at once come first. To add an edit, write its function and list it here. */
#include "crashes/reduce/edits.h"

#define PASSES(text) {text, SCOPE_MODULE, .apply = edit_whole_module, .must_shrink = true, .pipeline = (text)}

const struct edit edit_table[] = {
    {"drop debug info and named metadata", SCOPE_MODULE, .apply = edit_drop_module_extras},
    {"make entry points", SCOPE_GLOBALS, .apply = edit_expose_global},
    {"drop bodies", SCOPE_GLOBALS, .apply = edit_drop_body},
    {"drop unused globals", SCOPE_GLOBALS, .apply = edit_drop_unused_global},
    {"return early", SCOPE_TERMINATORS, .apply = edit_return_early, .sweeps = true},
    {"take first edges", SCOPE_TERMINATORS, .apply = edit_take_first_edge, .sweeps = true},
    {"take other edges", SCOPE_TERMINATORS, .apply = edit_take_other_edge, .sweeps = true},
    {"drop effects", SCOPE_INSTRUCTIONS, .apply = edit_drop_effect, .sweeps = true},
    PASSES("function(mem2reg)"),
    {"values to zero", SCOPE_INSTRUCTIONS, .apply = edit_value_to_zero, .sweeps = true},
    {"merge blocks", SCOPE_TERMINATORS, .apply = edit_merge_blocks},
    PASSES("function(sroa)"),
    PASSES("function(instsimplify)"),
    PASSES("function(early-cse)"),
    {"values to operands", SCOPE_INSTRUCTIONS, .apply = edit_value_to_operand, .sweeps = true},
    {"values to arguments", SCOPE_INSTRUCTIONS, .apply = edit_value_to_argument, .sweeps = true},
    {"values to one", SCOPE_INSTRUCTIONS, .apply = edit_value_to_one, .sweeps = true},
    {"drop parameters", SCOPE_GLOBALS, .apply = edit_drop_parameters, .sweeps = true},
    {"drop results", SCOPE_GLOBALS, .apply = edit_drop_result, .sweeps = true},
    {"drop switch cases", SCOPE_TERMINATORS, .apply = edit_drop_switch_case, .sweeps = true},
    {"skip empty blocks", SCOPE_TERMINATORS, .apply = edit_skip_empty_block},
    {"drop orphan blocks", SCOPE_TERMINATORS, .apply = edit_drop_orphan_block},
    {"inline calls", SCOPE_INSTRUCTIONS, .apply = edit_inline_call, .must_shrink = true, .pipeline = "always-inline"},
    {"zero initializers", SCOPE_GLOBALS, .apply = edit_zero_initializer},
    {"return a value", SCOPE_INSTRUCTIONS, .apply = edit_return_value, .sweeps = true, .one_site = true, .must_shrink = true},
    {"drop metadata", SCOPE_INSTRUCTIONS, .apply = edit_drop_metadata},
    {"drop attributes of functions", SCOPE_GLOBALS, .apply = edit_drop_attributes},
    {"drop attributes of calls", SCOPE_INSTRUCTIONS, .apply = edit_drop_attributes, .is_polish = true},
    {"drop flags", SCOPE_INSTRUCTIONS, .apply = edit_drop_flags, .is_polish = true},
    {"values to zero, leaving dead code", SCOPE_INSTRUCTIONS, .apply = edit_value_to_zero, .is_polish = true},
    {"operands to arguments", SCOPE_INSTRUCTIONS, .apply = edit_operand_to_argument, .sweeps = true, .is_polish = true},
    {"operands to zero", SCOPE_INSTRUCTIONS, .apply = edit_operand_to_zero, .sweeps = true, .is_polish = true},
    {"operands to one", SCOPE_INSTRUCTIONS, .apply = edit_operand_to_one, .sweeps = true, .is_polish = true},
    {"share arguments", SCOPE_INSTRUCTIONS, .apply = edit_share_argument, .is_polish = true},
    {"lanes to zero", SCOPE_INSTRUCTIONS, .apply = edit_lane_to_zero, .is_polish = true},
    {"plain accesses and calls", SCOPE_INSTRUCTIONS, .apply = edit_plain_access, .is_polish = true},
    {"plain globals", SCOPE_GLOBALS, .apply = edit_plain_global, .is_polish = true},
    {"plain opcodes", SCOPE_INSTRUCTIONS, .apply = edit_plain_opcode, .is_polish = true},
    {"drop the target", SCOPE_MODULE, .apply = edit_drop_target, .is_polish = true},
};

const unsigned edit_count = G_N_ELEMENTS(edit_table);
