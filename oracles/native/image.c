#include "oracles/native/image.h"

#include "oracles/interp/symbol_map.h"
#include "oracles/native/relocations.h"

#include <libelf.h>

enum { GAP_BYTES = 128 };

static void clear_variable(void *variable)
{
    g_free(((struct image_variable *)variable)->section);
}

struct image image_new(const struct architecture *architecture)
{
    struct image image = {architecture, .variables = g_array_new(false, false, sizeof(struct image_variable)),
                          .got = g_hash_table_new(NULL, NULL)};
    g_array_set_clear_func(image.variables, clear_variable);
    for (enum segment segment = 0; segment < SEGMENT_COUNT; segment++)
        image.segments[segment] = g_byte_array_new();
    return image;
}

void image_clear(struct image *image)
{
    for (enum segment segment = 0; segment < SEGMENT_COUNT; segment++)
        g_clear_pointer(&image->segments[segment], g_byte_array_unref);
    g_clear_pointer(&image->variables, g_array_unref);
    g_clear_pointer(&image->got, g_hash_table_unref);
}

static uint64_t reserve(struct image *image, enum segment segment, uint64_t size_bytes, uint64_t alignment)
{
    GByteArray *bytes = image->segments[segment];
    uint64_t old_bytes = bytes->len, start = align_up(old_bytes, MAX(alignment, 1));
    if (alignment > SEGMENT_BYTES || size_bytes > SEGMENT_BYTES - start) {
        image->is_full = true;
        return segment_address(segment);
    }
    g_byte_array_set_size(bytes, (unsigned)(start + size_bytes));
    if (bytes->len > old_bytes)
        memset(bytes->data + old_bytes, 0, bytes->len - old_bytes);
    return segment_address(segment) + start;
}

uint64_t image_add_variable(struct image *image, const char *section, uint64_t size_bytes, uint64_t alignment)
{
    reserve(image, SEGMENT_VARIABLES, GAP_BYTES, 1);
    struct image_variable variable = {reserve(image, SEGMENT_VARIABLES, size_bytes, alignment), size_bytes,
                                      g_strdup(section)};
    g_array_append_val(image->variables, variable);
    return variable.address;
}

/* Valid until the image next grows. */
static uint8_t *bytes_at(const struct image *image, uint64_t address)
{
    uint64_t offset = address - segment_address(0);
    return image->segments[offset / SEGMENT_BYTES]->data + offset % SEGMENT_BYTES;
}

static uint64_t fill(struct image *image, uint64_t address, const void *data, uint64_t size_bytes)
{
    if (data && size_bytes && !image->is_full)
        memcpy(bytes_at(image, address), data, size_bytes);
    return address;
}

uint64_t image_add_thunk(struct image *image, uint64_t target)
{
    uint8_t thunk[THUNK_BYTES];
    memcpy(thunk, image->architecture->thunk, THUNK_TARGET_OFFSET);
    memcpy(thunk + THUNK_TARGET_OFFSET, &target, sizeof target);
    return fill(image, reserve(image, SEGMENT_CODE, sizeof thunk, 16), thunk, sizeof thunk);
}

static uint64_t got_entry(struct image *image, uint64_t address)
{
    void *entry = g_hash_table_lookup(image->got, GSIZE_TO_POINTER(address));
    if (!entry) {
        entry = GSIZE_TO_POINTER(fill(image, reserve(image, SEGMENT_CODE, sizeof address, sizeof address),
                                      &address, sizeof address));
        g_hash_table_insert(image->got, GSIZE_TO_POINTER(address), entry);
    }
    return GPOINTER_TO_SIZE(entry);
}

struct object_file {
    struct image *image;
    const struct linking *linking;
    Elf *elf;
    size_t section_count, symbol_count;
    uint64_t *section_addresses; /* 0 for one that is left out */
    const Elf64_Sym *symbols;
    uint64_t *symbol_addresses;
    size_t symbol_names;
};

static const void *section_data(const struct object_file *file, size_t index)
{
    const Elf_Data *data = elf_rawdata(elf_getscn(file->elf, index), NULL);
    return data ? data->d_buf : NULL;
}

static const Elf64_Shdr *section_header(const struct object_file *file, size_t index)
{
    return elf64_getshdr(elf_getscn(file->elf, index));
}

/* Nothing unwinds here, so the tables for that are left out. */
static bool place_sections(struct object_file *file, GError **error)
{
    size_t names;
    elf_getshdrstrndx(file->elf, &names);
    for (size_t i = 1; i < file->section_count; i++) {
        const Elf64_Shdr *header = section_header(file, i);
        const char *name = elf_strptr(file->elf, names, header->sh_name);
        if (header->sh_type == SHT_SYMTAB) {
            file->symbols = section_data(file, i);
            file->symbol_count = header->sh_size / sizeof *file->symbols;
            file->symbol_names = header->sh_link;
        }
        if (header->sh_flags & SHF_TLS)
            return fail(error, "a thread-local variable");
        if (!(header->sh_flags & SHF_ALLOC) || g_str_equal(name, ".eh_frame") ||
            g_str_has_prefix(name, ".gcc_except_table"))
            continue;
        enum segment segment = header->sh_flags & SHF_EXECINSTR ? SEGMENT_CODE
                               : header->sh_flags & SHF_WRITE   ? SEGMENT_VARIABLES
                                                                : SEGMENT_CONSTANTS;
        uint64_t address = segment == SEGMENT_VARIABLES && header->sh_size
                               ? image_add_variable(file->image, name, header->sh_size, header->sh_addralign)
                               : reserve(file->image, segment, header->sh_size, header->sh_addralign);
        file->section_addresses[i] = fill(file->image, address, section_data(file, i), header->sh_size);
    }
    return true;
}

static void place_symbols(struct object_file *file)
{
    const struct linking *linking = file->linking;
    for (size_t i = 1; i < file->symbol_count; i++) {
        const Elf64_Sym *symbol = &file->symbols[i];
        const char *name = elf_strptr(file->elf, file->symbol_names, symbol->st_name);
        uint64_t *address = &file->symbol_addresses[i];
        if (symbol->st_shndx == SHN_UNDEF) {
            *address = linking->import(linking->context, name);
            continue;
        }
        if (symbol->st_shndx == SHN_COMMON)
            *address = image_add_variable(file->image, NULL, symbol->st_size, symbol->st_value);
        else if (symbol->st_shndx < MIN(file->section_count, SHN_LORESERVE) &&
                 file->section_addresses[symbol->st_shndx])
            *address = file->section_addresses[symbol->st_shndx] + symbol->st_value;
        if (*address && *name)
            linking->define(linking->context, name, *address);
    }
}

static bool relocate_section(struct object_file *file, size_t index, GError **error)
{
    const Elf64_Shdr *header = section_header(file, index);
    if (header->sh_type != SHT_RELA || !file->section_addresses[header->sh_info])
        return true;
    struct image *image = file->image;
    const Elf64_Rela *relocations = section_data(file, index);
    g_autoptr(GHashTable) upper_parts = g_hash_table_new(NULL, NULL);
    for (int round = 0; round < 2; round++)
        for (const Elf64_Rela *at = relocations; at < relocations + header->sh_size / sizeof *at; at++) {
            uint32_t type = ELF64_R_TYPE(at->r_info);
            const struct relocation *relocation = relocation_find(image->architecture->elf_machine, type);
            if (!relocation)
                return fail(error, "a relocation of type %u", type);
            if ((relocation->base == BASE_UPPER_PART) != round)
                continue;
            uint64_t place = file->section_addresses[header->sh_info] + at->r_offset,
                     symbol = file->symbol_addresses[ELF64_R_SYM(at->r_info)];
            uint64_t value =
                relocation_value(relocation, relocation->uses_got ? got_entry(image, symbol) : symbol,
                                 at->r_addend, place, upper_parts);
            if (image->is_full)
                return false;
            if (!relocation_apply(relocation, bytes_at(image, place), value))
                return fail(error, "code that is not position-independent");
        }
    return true;
}

/* False if it is too far. */
static bool write_riscv_jump(struct image *image, uint64_t from, uint64_t to)
{
    uint32_t jump = 0x6f; /* jal zero */
    return relocation_apply(relocation_find(EM_RISCV, R_RISCV_JAL), (uint8_t *)&jump, to - from) &&
           fill(image, from, &jump, sizeof jump);
}

/* Moves each instruction that needs a prefix out of line, where there is room for that. */
static void add_riscv_prefixes(struct image *image, uint64_t start, uint64_t size_bytes)
{
    for (uint64_t at = start; at + 4 <= start + size_bytes; at += (*bytes_at(image, at) & 3) == 3 ? 4 : 2) {
        uint32_t code[3] = {0};
        memcpy(&code[1], bytes_at(image, at), 4);
        if (!(code[0] = emulator_needed_prefix(image->architecture, code[1])))
            continue;
        uint64_t moved = fill(image, reserve(image, SEGMENT_CODE, sizeof code, 16), code, sizeof code);
        if (write_riscv_jump(image, moved + 8, at + 4))
            write_riscv_jump(image, at, moved);
    }
}

static bool link_object(struct object_file *file, GError **error)
{
    const Elf64_Ehdr *header = elf64_getehdr(file->elf);
    struct image *image = file->image;
    if (!header || header->e_machine != image->architecture->elf_machine || !header->e_shnum)
        return fail(error, "an object file of another kind");
    if (!image->segments[SEGMENT_CODE]->len)
        image->has_float_abi = header->e_machine != EM_RISCV ||
                               (header->e_flags & EF_RISCV_FLOAT_ABI) == EF_RISCV_FLOAT_ABI_DOUBLE;
    file->section_count = header->e_shnum;
    g_autofree uint64_t *sections = g_new0(uint64_t, file->section_count);
    file->section_addresses = sections;
    if (!place_sections(file, error))
        return false;
    g_autofree uint64_t *symbols = g_new0(uint64_t, file->symbol_count + 1);
    file->symbol_addresses = symbols;
    place_symbols(file);
    for (size_t i = 1; i < file->section_count && !image->is_full; i++)
        if (!relocate_section(file, i, error) && !image->is_full)
            return false;
    for (size_t i = 1; header->e_machine == EM_RISCV && i < file->section_count && !image->is_full; i++)
        if (sections[i] && section_header(file, i)->sh_flags & SHF_EXECINSTR)
            add_riscv_prefixes(image, sections[i], section_header(file, i)->sh_size);
    return !image->is_full || fail(error, "more than %d MiB of code or data", SEGMENT_BYTES >> 20);
}

bool image_add_object(struct image *image, GBytes *object, const struct linking *linking, GError **error)
{
    elf_version(EV_CURRENT);
    struct object_file file = {
        image, linking, .elf = elf_memory((char *)g_bytes_get_data(object, NULL), g_bytes_get_size(object))};
    bool is_linked = link_object(&file, error);
    elf_end(file.elf);
    return is_linked;
}
