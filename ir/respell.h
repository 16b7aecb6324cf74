/* Applies the table of syntax changes to the text of a module. */
#pragma once

/* The newest version whose syntax the table describes. */
enum { NEWEST_TRANSLATED_VERSION = 23 };

/* Takes text of one major version, and returns it in the spelling of another. The caller frees that. */
char *text_respell(char *text, unsigned from, unsigned to);
/* NULL, or the name of something in the text of a newer version that the linked LLVM cannot express. */
const char *text_find_untranslatable(const char *text);
