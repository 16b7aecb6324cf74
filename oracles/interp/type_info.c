/*
 * The bases of a class, as the type_info objects of the Itanium C++ ABI describe them. Each begins with a
 * vtable and a name. With one base, that base's type_info follows. With several or virtual ones, two ints
 * follow, of which the second counts the bases, and then a type_info and a word of flags and offset for each.
 */
#include "oracles/interp/libc/hosted.h"

enum { BASE_IS_VIRTUAL = 1, BASE_IS_PUBLIC = 2, BASE_OFFSET_SHIFT = 8 };

struct base_search {
    struct machine *m;
    struct object *exception;
    const struct object *wanted;
    bool is_found, is_public, is_ambiguous;
    uint64_t offset;
};

/* A number of `bytes` bytes, or with 0 a pointer. The runtime reads it, so no attribute applies. */
static struct slot read_field(struct machine *m, struct object *object, uint64_t offset, uint32_t bytes)
{
    const struct shape *shape = scalar_shape(m, bytes);
    struct slot field;
    if (!object->is_alive || offset > object->size_bytes || shape->store_bytes > object->size_bytes - offset)
        undefined(m, "throws an object that does not fit its type_info");
    place_read(m, (struct place){.object = object, .offset = offset}, shape, &field);
    return field;
}

static int64_t read_word(struct machine *m, struct object *object, uint64_t offset)
{
    struct slot word = read_field(m, object, offset, m->program->pointer_width / 8);
    return sign_extend(definite(m, &word, "throws an object whose type is"), m->program->pointer_width);
}

static struct object *read_object(struct machine *m, struct object *object, uint64_t offset)
{
    return object_of(m, read_field(m, object, offset, 0).tag)->root;
}

/* The offset of a virtual base stands in the vtable of the part that derives from it. */
static uint64_t base_offset(const struct base_search *search, uint64_t part, int64_t flags_and_offset)
{
    uint64_t offset = (uint64_t)(flags_and_offset >> BASE_OFFSET_SHIFT);
    if (!(flags_and_offset & BASE_IS_VIRTUAL))
        return part + offset;
    struct slot pointer = read_field(search->m, search->exception, part, 0);
    struct object *vtable = object_of(search->m, pointer.tag)->root;
    return part + (uint64_t)read_word(search->m, vtable, pointer.bits - vtable->address + offset);
}

static bool is_wanted(const struct base_search *search, const struct object *type)
{
    return type == search->wanted ||
           (type->symbol && !type->symbol->is_defined && search->wanted->symbol &&
            standard_error_derives(type->symbol->name, search->wanted->symbol->name));
}

/* The part of the exception at `offset` has this type. */
static void visit(struct base_search *search, struct object *type, uint64_t offset, bool is_public,
                  unsigned depth)
{
    struct machine *m = search->m;
    uint64_t word_bytes = scalar_shape(m, 0)->store_bytes;
    spend_fuel(m, 8);
    if (is_wanted(search, type)) {
        search->is_ambiguous |= search->is_found && search->offset != offset;
        search->is_found = true;
        search->is_public |= is_public;
        search->offset = offset;
        return;
    }
    if (!type->symbol || !type->symbol->is_defined || type->size_bytes < 3 * word_bytes ||
        depth == MAX_TYPE_DEPTH)
        return;
    const struct symbol *vtable = read_object(m, type, 0)->symbol;
    if (!vtable || !strstr(vtable->name, "__vmi_class_type_info")) {
        visit(search, read_object(m, type, 2 * word_bytes), offset, is_public, depth + 1);
        return;
    }
    uint64_t at = 2 * word_bytes + 2 * sizeof(int32_t);
    for (uint64_t left = read_field(m, type, at - sizeof(int32_t), sizeof(int32_t)).bits; left;
         left--, at += 2 * word_bytes) {
        int64_t flags_and_offset = read_word(m, type, at + word_bytes);
        visit(search, read_object(m, type, at), base_offset(search, offset, flags_and_offset),
              is_public && flags_and_offset & BASE_IS_PUBLIC, depth + 1);
    }
}

/* A pointer, a pointer to a member, or nullptr_t. */
static bool has_pointer_conversions(const struct object *type)
{
    const char *name = type->symbol ? type->symbol->name : "";
    return g_str_has_prefix(name, "_ZTIP") || g_str_has_prefix(name, "_ZTIM") || g_str_equal(name, "_ZTIDn");
}

bool exception_has_base(struct machine *m, struct object *exception, const struct object *base,
                        uint64_t *offset)
{
    struct base_search search = {.m = m, .exception = exception, .wanted = base};
    struct object *type = object_of(m, exception->thrown->type.tag)->root;
    if (type != base && has_pointer_conversions(type) && has_pointer_conversions(base))
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    visit(&search, type, 0, true, 0);
    *offset = search.offset;
    return search.is_public && !search.is_ambiguous;
}
