#include "base/symbolize.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gelf.h>
#include <glib.h>
#include <link.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

static char *find_function(Elf *elf, Elf_Scn *section, uintptr_t offset)
{
    GElf_Shdr header;
    GElf_Sym symbol;
    if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
        return NULL;
    Elf_Data *symbols = elf_getdata(section, NULL);
    for (int i = 0; gelf_getsym(symbols, i, &symbol); i++)
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && offset - symbol.st_value < symbol.st_size)
            return g_strdup(elf_strptr(elf, header.sh_link, symbol.st_name));
    return NULL;
}

/* The program itself has an empty path. */
static int open_file(const char *path)
{
    elf_version(EV_CURRENT);
    return open(*path ? path : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
}

/* dladdr knows only exported names. The others are in the file's symbol table, unless it is stripped. */
static char *local_symbol(const char *path, uintptr_t offset)
{
    int descriptor = open_file(path);
    if (descriptor < 0)
        return NULL;
    Elf *elf = elf_begin(descriptor, ELF_C_READ, NULL);
    char *name = NULL;
    for (Elf_Scn *section = NULL; !name && (section = elf_nextscn(elf, section));)
        name = find_function(elf, section, offset);
    elf_end(elf);
    close(descriptor);
    return name;
}

static char *without_parameters(const char *symbol)
{
    char *demangled = g_str_has_prefix(symbol, "_Z") ? __cxa_demangle(symbol, NULL, NULL, NULL) : NULL;
    if (!demangled)
        return g_strdup(symbol);
    char *at = strrchr(demangled, ')');
    for (int depth = 1; at && at > demangled && depth; depth += (*at == ')') - (*at == '('))
        at--;
    char *name = at && at > demangled ? g_strndup(demangled, (size_t)(at - demangled)) : g_strdup(demangled);
    free(demangled);
    return name;
}

/* Takes `name`. The template arguments of pass managers and containers would fill many lines. */
static char *without_template_arguments(char *name)
{
    g_autoptr(GRegex) arguments = g_regex_new("<(?:[^<>]++|(?R))*>", G_REGEX_RAW, 0, NULL);
    char *shorter = g_regex_replace_literal(arguments, name, -1, 0, "<...>", 0, NULL);
    g_free(name);
    return shorter;
}

/* A stripped file has no name for a function, but its unwind tables know where it starts. */
static char *place_in_file(const char *file, char *address, uintptr_t base)
{
    const char *start = _Unwind_FindEnclosingFunction(address + 1); /* takes an address to return to */
    if (!start)
        start = address;
    return g_strdup_printf("%s+%#zx +%td", file, (size_t)((uintptr_t)start - base), address - start);
}

/* The empty string stands for a frame in the runtime libraries. */
static char *look_up(char *address)
{
    Dl_info info;
    struct link_map *library;
    if (!dladdr1(address, &info, (void **)&library, RTLD_DL_LINKMAP))
        return g_strdup("?");
    g_autofree char *file = g_path_get_basename(info.dli_fname);
    if (g_regex_match_simple("^lib(c|stdc\\+\\+|gcc_s)\\.so", file, 0, 0))
        return g_strdup("");
    uintptr_t offset = (uintptr_t)address - library->l_addr;
    g_autofree char *symbol =
        info.dli_sname ? g_strdup(info.dli_sname) : local_symbol(library->l_name, offset);
    return symbol ? without_template_arguments(without_parameters(symbol))
                  : place_in_file(file, address, library->l_addr);
}

/* A campaign meets the same crash thousands of times, and dladdr searches libLLVM's symbols one by one. */
static const char *name_of(char *address)
{
    static GHashTable *names;
    if (!names)
        names = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(names, address))
        g_hash_table_insert(names, address, look_up(address));
    return g_hash_table_lookup(names, address);
}

char **symbolize_stack(void *const *frames, int count)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    /* Frame 0 is the recorder and frame 1 its caller in libc. Past frame 2, each address is one to return to,
     * and may belong to the next function. */
    for (int i = 1; i < count; i++) {
        const char *name = name_of((char *)frames[i] - (i > 2));
        if (*name)
            g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

char *symbolize_demangle(const char *mangled)
{
    return without_template_arguments(without_parameters(mangled));
}

static void function_symbol_free(void *data)
{
    struct function_symbol *symbol = data;
    g_free(symbol->mangled);
    g_free(symbol->source_file);
    g_free(symbol);
}

/* The local symbols of a source file follow a symbol with its name. */
static void add_functions(Elf *elf, Elf_Scn *section, GHashTable *functions)
{
    GElf_Shdr header;
    GElf_Sym symbol;
    if (!gelf_getshdr(section, &header) || (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
        return;
    Elf_Data *symbols = elf_getdata(section, NULL);
    const char *file = NULL;
    for (int i = 0; gelf_getsym(symbols, i, &symbol); i++) {
        const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
        if (GELF_ST_TYPE(symbol.st_info) == STT_FILE)
            file = name && *name ? name : NULL;
        if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC || !name)
            continue;
        bool is_static =
            GELF_ST_BIND(symbol.st_info) == STB_LOCAL && GELF_ST_VISIBILITY(symbol.st_other) == STV_DEFAULT;
        struct function_symbol found = {g_strdup(name), is_static ? g_strdup(file) : NULL,
                                        GELF_ST_BIND(symbol.st_info) == STB_GLOBAL};
        g_hash_table_insert(functions, GSIZE_TO_POINTER(symbol.st_value), g_memdup2(&found, sizeof found));
    }
}

GHashTable *symbolize_functions(const void *address)
{
    GHashTable *functions = g_hash_table_new_full(NULL, NULL, NULL, function_symbol_free);
    Dl_info info;
    struct link_map *library;
    int descriptor =
        dladdr1(address, &info, (void **)&library, RTLD_DL_LINKMAP) ? open_file(library->l_name) : -1;
    if (descriptor < 0)
        return functions;
    Elf *elf = elf_begin(descriptor, ELF_C_READ, NULL);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        add_functions(elf, section, functions);
    elf_end(elf);
    close(descriptor);
    return functions;
}
