#include "oracles/refine/directed/locations.h"

enum { NEW_OBJECT_BYTES = 64 };

static bool taint_has(struct taint taint, struct location location)
{
    for (unsigned i = 0; i < MAX_TAINTS; i++)
        if (taint.from[i].width && taint.from[i].holder == location.holder &&
            taint.from[i].offset == location.offset)
            return true;
    return false;
}

struct taint taint_merge(struct taint recent, struct taint older)
{
    if (!is_tainted(recent))
        return older;
    unsigned count = 1;
    while (count < MAX_TAINTS && recent.from[count].width)
        count++;
    for (unsigned i = 0; i < MAX_TAINTS && older.from[i].width && count < MAX_TAINTS; i++)
        if (!taint_has(recent, older.from[i]))
            recent.from[count++] = older.from[i];
    return recent;
}

static bool is_big_endian(struct draft draft)
{
    return draft.symbol_map->programs[SIDE_SOURCE]->is_big_endian;
}

static struct datum cell_at(struct draft draft, const struct input_object *object, uint32_t offset)
{
    for (uint32_t i = 0; i < object->placed_count; i++)
        if (object->placed[i].offset == offset)
            return object->placed[i].datum;
    struct datum cell = {0};
    if (object->series.style && offset / 8 >= object->cell_count)
        series_fill(object->series, (uint8_t *)&cell.bits, offset, offset + 8, is_big_endian(draft));
    else if (object->cell_count)
        cell = object->cells[offset / 8 % object->cell_count];
    return cell;
}

static bool place_cell(struct input_object *object, uint32_t offset, struct datum cell)
{
    uint32_t at = 0;
    while (at < object->placed_count && object->placed[at].offset < offset)
        at++;
    if (at == object->placed_count || object->placed[at].offset != offset) {
        if (object->placed_count == MAX_PLACED_CELLS)
            return false;
        memmove(&object->placed[at + 1], &object->placed[at],
                (object->placed_count++ - at) * sizeof *object->placed);
    }
    object->placed[at] = (struct placed_cell){offset, cell};
    return true;
}

/* Where the byte of this significance lies. */
static uint32_t byte_offset(struct draft draft, struct location at, uint32_t byte)
{
    return at.offset + (is_big_endian(draft) ? (at.width + 7u) / 8 - 1 - byte : byte);
}

static struct datum *datum_outside_memory(struct input *input, struct location at)
{
    return at.holder == IN_ARGUMENTS ? &input->arguments[at.offset]
           : at.holder == IN_ANSWERS ? &input->world.answers[at.offset]
                                     : NULL;
}

struct datum location_read(struct draft draft, struct location at)
{
    const struct datum *direct = datum_outside_memory(draft.input, at);
    const struct input_object *object = direct ? NULL : &draft.input->objects[at.holder];
    struct datum value = direct ? *direct : cell_at(draft, object, at.offset / 8 * 8);
    if (value.kind > DATUM_UNDEF && (direct || at.offset % 8 == 0))
        return value;
    if (direct)
        return (struct datum){.bits = value.bits & low_bits(at.width)};
    value = (struct datum){0};
    for (uint32_t byte = 0; byte * 8 < at.width; byte++) {
        uint32_t offset = byte_offset(draft, at, byte);
        value.bits |= (cell_at(draft, object, offset / 8 * 8).bits >> offset % 8 * 8 & UINT8_MAX) << byte * 8;
    }
    return value;
}

bool object_grow(struct input *input, uint32_t object, uint64_t size_bytes)
{
    if (object >= input->object_count || size_bytes <= input->objects[object].size_bytes ||
        size_bytes > MAX_DIRECTED_BYTES)
        return false;
    input->objects[object].size_bytes = 1u << g_bit_storage(size_bytes - 1);
    return true;
}

static bool write_number(struct draft draft, struct location at, uint64_t bits)
{
    struct input_object *object = &draft.input->objects[at.holder];
    for (uint32_t byte = 0; byte * 8 < at.width; byte++) {
        uint32_t offset = byte_offset(draft, at, byte), shift = offset % 8 * 8;
        struct datum old = cell_at(draft, object, offset / 8 * 8);
        uint64_t kept = old.kind == DATUM_NUMBER ? old.bits & ~((uint64_t)UINT8_MAX << shift) : 0;
        if (!place_cell(object, offset / 8 * 8,
                        (struct datum){.bits = kept | (bits >> byte * 8 & UINT8_MAX) << shift}))
            return false;
    }
    return true;
}

bool location_write(struct draft draft, struct location at, struct datum value)
{
    struct datum old = location_read(draft, at), *direct = datum_outside_memory(draft.input, at);
    if (value.kind == DATUM_NUMBER)
        value.bits &= low_bits(at.width);
    if ((old.kind == value.kind && old.bits == value.bits && old.target == value.target) ||
        (value.kind == DATUM_OBJECT && value.bits >= MAX_DIRECTED_BYTES))
        return false;
    if (value.kind == DATUM_OBJECT)
        object_grow(draft.input, value.target, value.bits);
    if (direct) {
        *direct = value;
        return true;
    }
    if (value.kind == DATUM_NUMBER)
        return write_number(draft, at, value.bits);
    return at.offset % 8 == 0 && place_cell(&draft.input->objects[at.holder], at.offset, value);
}

bool location_give_object(struct draft draft, struct location at)
{
    struct input *input = draft.input;
    if (input->object_count == MAX_INPUT_OBJECTS)
        return false;
    input->objects[input->object_count++] =
        (struct input_object){.size_bytes = NEW_OBJECT_BYTES, .cell_count = 1};
    return location_write(draft, at, (struct datum){.kind = DATUM_OBJECT, .target = input->object_count - 1});
}

bool locations_link(struct draft draft, struct location a, struct location b, uint64_t length_bytes)
{
    struct location begin = location_precedes(a, b) ? a : b, end = location_precedes(a, b) ? b : a;
    struct datum first = location_read(draft, begin), last = location_read(draft, end);
    if (first.kind == DATUM_OBJECT ? last.kind == DATUM_OBJECT && last.target == first.target
                                   : !location_give_object(draft, begin))
        return false;
    first = location_read(draft, begin);
    first.bits += length_bytes;
    return location_write(draft, end, first);
}
