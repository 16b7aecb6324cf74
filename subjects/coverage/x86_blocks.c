/*
 * The unwind table, which even a stripped library has, gives the extent of each function, and one linear
 * sweep of a function gives its blocks. A breakpoint in the middle of an instruction would corrupt the
 * subject and raise a false alarm, so whatever is in doubt is left out: a function that does not decode to
 * its exact end, a jump into an instruction, and a cache file whose checksum is wrong.
 *
 * libLLVM has nearly three million blocks, which take seconds to find. They are kept in the user's cache
 * folder under the library's build id, or else its size, date and unwind table.
 */
#include "subjects/coverage/x86_blocks.h"

#include "base/random.h"

#include <Zydis/Zydis.h>
#include <dlfcn.h>
#include <link.h>
#include <sys/stat.h>

enum { CACHE_FROM_FUNCTIONS = 5000 };

/* The contents of .eh_frame_hdr in the encoding that all linkers use. Offsets count from its start. */
struct unwind_table {
    uint8_t version, frame_encoding, count_encoding, entry_encoding;
    int32_t frames;
    uint32_t count;
    struct unwind_entry {
        int32_t code, frame;
    } entries[]; /* by ascending `code` */
};

struct unwind_frame {
    uint32_t size_bytes, common_part;
    int32_t code; /* counts from this field */
    uint32_t code_bytes;
};

struct image {
    const char *name;
    uint8_t *base;
    const struct unwind_table *unwind;
    const ElfW(Nhdr) * build_id; /* may be NULL */
};

static const ElfW(Nhdr) * find_build_id(const uint8_t *notes, const ElfW(Phdr) * segment)
{
    size_t mask = MAX(segment->p_align, 4) - 1;
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == sizeof "GNU" && !memcmp(note + 1, "GNU", 4))
            return note;
        at = (at + sizeof *note + note->n_namesz + mask) & ~mask;
        at = (at + note->n_descsz + mask) & ~mask;
    }
    return NULL;
}

/* dl_iterate_phdr would not see a library in another namespace, as that of --llvm-lib is. */
static bool describe_holder(const void *address, struct image *image)
{
    Dl_info info;
    struct link_map *library;
    if (!dladdr1(address, &info, (void **)&library, RTLD_DL_LINKMAP))
        return false;
    *image = (struct image){.name = library->l_name, .base = (uint8_t *)library->l_addr};
    const ElfW(Ehdr) *header = info.dli_fbase;
    const ElfW(Phdr) *segments = (const void *)((const uint8_t *)header + header->e_phoff);
    for (const ElfW(Phdr) *segment = segments; segment < segments + header->e_phnum; segment++) {
        const uint8_t *start = (const uint8_t *)(library->l_addr + segment->p_vaddr);
        if (segment->p_type == PT_GNU_EH_FRAME)
            image->unwind = (const void *)start;
        else if (segment->p_type == PT_NOTE && !image->build_id)
            image->build_id = find_build_id(start, segment);
    }
    return true;
}

static bool find_image(const void *address, struct image *image, GError **error)
{
    static const uint8_t usual_encoding[] = {1, 0x1b, 0x03, 0x3b};
    if (!describe_holder(address, image))
        return fail(error, "no loaded library holds the address %p", address);
    if (!image->unwind || memcmp(image->unwind, usual_encoding, sizeof usual_encoding) != 0)
        return fail(error, "%s has no unwind table to list its functions",
                    *image->name ? image->name : "the program");
    return true;
}

enum mark { MARK_INSTRUCTION = 1, MARK_LEADER = 2 };

/* Marks the bytes of a function that begin an instruction or a block. False if it is not all code. */
static bool sweep_function(const ZydisDecoder *decoder, const uint8_t *code, uint32_t size_bytes,
                           uint8_t *marks)
{
    bool leads = true;
    ZydisDecodedInstruction inst;
    for (uint32_t at = 0; at < size_bytes; at += inst.length) {
        if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(decoder, NULL, code + at, size_bytes - at, &inst)))
            return false;
        if (inst.mnemonic == ZYDIS_MNEMONIC_NOP || inst.mnemonic == ZYDIS_MNEMONIC_INT3)
            continue;
        marks[at] |= MARK_INSTRUCTION | (leads ? MARK_LEADER : 0);
        bool jumps = inst.raw.imm[0].is_relative && inst.mnemonic != ZYDIS_MNEMONIC_CALL;
        uint64_t target = at + inst.length + inst.raw.imm[0].value.u;
        if (jumps && target < size_bytes)
            marks[target] |= MARK_LEADER;
        /* What follows a jump or a return is reached through a jump table, if not by falling through. */
        leads = jumps || inst.mnemonic == ZYDIS_MNEMONIC_JMP || inst.mnemonic == ZYDIS_MNEMONIC_RET ||
                inst.mnemonic == ZYDIS_MNEMONIC_UD2;
    }
    return true;
}

static void add_function(const ZydisDecoder *decoder, const uint8_t *base, const uint8_t *code,
                         uint32_t size_bytes, GArray *offsets)
{
    g_autofree uint8_t *marks = g_malloc0(size_bytes);
    if (!sweep_function(decoder, code, size_bytes, marks))
        return;
    for (uint32_t at = 0; at < size_bytes; at++) {
        uint32_t offset = (uint32_t)(code + at - base);
        if (marks[at] == (MARK_INSTRUCTION | MARK_LEADER))
            g_array_append_val(offsets, offset);
    }
}

static struct code_blocks find_blocks(const struct image *image, uintptr_t start, uintptr_t end)
{
    /* This function of LLVM blocks all signals, and a trap with SIGTRAP blocked ends the process. */
    const void *untouchable = dlsym(RTLD_DEFAULT, "_ZN4llvm3sys7Process25SafelyCloseFileDescriptorEi");
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_MINIMAL, ZYAN_TRUE);
    GArray *offsets = g_array_new(false, false, sizeof(uint32_t));
    const uint8_t *table = (const uint8_t *)image->unwind;
    for (uint32_t i = 0; i < image->unwind->count; i++) {
        const uint8_t *code = table + image->unwind->entries[i].code;
        const struct unwind_frame *frame = (const void *)(table + image->unwind->entries[i].frame);
        bool usual_encoding = (const uint8_t *)&frame->code + frame->code == code;
        if (!usual_encoding || (uintptr_t)code < start || (uintptr_t)code >= end || code == untouchable)
            continue;
        add_function(&decoder, image->base, code, frame->code_bytes, offsets);
        start = (uintptr_t)code + frame->code_bytes;
    }
    uint32_t count = offsets->len;
    return (struct code_blocks){image->base, (uint32_t *)g_array_free(offsets, false), count};
}

/* NULL for a library that is not worth caching. The number is that of the file format. */
static char *cache_path(const struct image *image)
{
    struct stat file;
    if (image->unwind->count < CACHE_FROM_FUNCTIONS || (!image->build_id && stat(image->name, &file)))
        return NULL;
    g_autoptr(GString) name = g_string_new("blocks-1-");
    if (image->build_id) {
        const uint8_t *id = (const uint8_t *)(image->build_id + 1) + sizeof "GNU";
        for (uint32_t i = 0; i < image->build_id->n_descsz; i++)
            g_string_append_printf(name, "%02x", id[i]);
    } else {
        g_string_append_printf(name, "%lx-%lx-%lx", file.st_size, file.st_mtime,
                               hash_finish(hash_bytes(0, image->unwind->entries,
                                                      image->unwind->count * sizeof(struct unwind_entry))));
    }
    return g_build_filename(g_get_user_cache_dir(), "passfuzz", name->str, NULL);
}

static uint32_t checksum(const struct code_blocks *blocks)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < blocks->count; i++)
        hash = hash_add(hash, blocks->offsets[i]);
    return (uint32_t)hash_finish(hash_add(hash, blocks->count));
}

/* A cache file holds the offsets and then their checksum. */
static bool load_cache(const char *path, const struct image *image, struct code_blocks *blocks)
{
    g_autofree char *contents = NULL;
    size_t size_bytes;
    if (!g_file_get_contents(path, &contents, &size_bytes, NULL) || size_bytes < sizeof(uint32_t))
        return false;
    struct code_blocks loaded = {image->base, (uint32_t *)contents, size_bytes / sizeof(uint32_t) - 1};
    if (loaded.offsets[loaded.count] != checksum(&loaded))
        return false;
    *blocks = loaded;
    contents = NULL;
    return true;
}

/* A cache that cannot be written only costs time. */
static void save_cache(const char *path, struct code_blocks *blocks)
{
    blocks->offsets = g_renew(uint32_t, blocks->offsets, blocks->count + 1);
    blocks->offsets[blocks->count] = checksum(blocks);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(path, (const char *)blocks->offsets, (blocks->count + 1) * sizeof(uint32_t), NULL);
}

bool blocks_of_library(const void *address, struct code_blocks *blocks, GError **error)
{
    struct image image;
    if (!find_image(address, &image, error))
        return false;
    g_autofree char *path = cache_path(&image);
    if (path && load_cache(path, &image, blocks))
        return true;
    *blocks = find_blocks(&image, 0, UINTPTR_MAX);
    if (path)
        save_cache(path, blocks);
    return true;
}

bool blocks_of_range(const void *start, const void *end, struct code_blocks *blocks, GError **error)
{
    struct image image;
    if (!find_image(start, &image, error))
        return false;
    *blocks = find_blocks(&image, (uintptr_t)start, (uintptr_t)end);
    return true;
}

GArray *blocks_function_starts(const struct code_blocks *blocks)
{
    GArray *starts = g_array_new(false, false, sizeof(uint32_t));
    struct image image;
    if (!find_image(blocks->base + blocks->offsets[0], &image, NULL))
        return starts;
    for (uint32_t i = 0; i < image.unwind->count; i++) {
        uint32_t offset =
            (uint32_t)((const uint8_t *)image.unwind + image.unwind->entries[i].code - image.base);
        g_array_append_val(starts, offset);
    }
    return starts;
}
