/*
 * The library of a whole program: files, a clock, setjmp, and what C++ and Rust keep outside their headers.
 * These models know their own streams and data structures, and an arbitrary caller could pass others. So they
 * answer only in a hosted run, which starts at @main. In every other run the same functions are unknown ones.
 *
 * Virtual functions of the library's own objects have no symbol in the module. Their entries all point to
 * world_function(), and the type of the call tells them apart.
 */
#pragma once

#include "oracles/interp/libc/format.h"

/* Each ends with an entry without a name. */
extern const struct libc_function hosted_jumps[], hosted_text[], hosted_scanning[], hosted_files[],
    hosted_environment[], cxx_strings[], cxx_containers[], cxx_errors[], cxx_error_methods[], cxx_streams[],
    cxx_stream_operators[], rust_runtime[], rust_formatting[], rust_methods[];

/* A FILE * is one of these numbers, or a later one for an open file. */
enum { STREAM_OUTPUT = 1, STREAM_ERROR, STREAM_INPUT, END_OF_FILE = -1, CHARACTER_TABLES = 3 };

/* What a hosted run keeps. Each object is made when it is first needed. */
struct host {
    VEC(struct saved_context) contexts; /* of the calls of setjmp, oldest first */
    uint64_t context_count;
    uint32_t jump_index;
    struct slot jump_value;
    VEC(struct file *) files;
    VEC(struct stream) streams; /* from STREAM_INPUT on */
    struct generator_state *generator;
    struct slot character_tables[CHARACTER_TABLES], token_position, broken_down_time, time_zone;
    struct slot error_vtable, sink_vtable, ctype_facet, standard_buffers;
};

static inline struct host *host_of(const struct machine *m)
{
    return m->library->host;
}

static inline bool is_white_space(int code)
{
    return code == ' ' || (code >= '\t' && code <= '\r');
}

/* hosted.c: the program's memory, with all the checks of a load or store */
struct slot offset_by(struct slot pointer, uint64_t offset);
uint64_t load_number(struct machine *m, struct slot base, uint64_t offset, uint32_t bytes);
void store_number(struct machine *m, struct slot base, uint64_t offset, uint32_t bytes, uint64_t number);
struct slot load_pointer(struct machine *m, struct slot base, uint64_t offset);
void store_pointer(struct machine *m, struct slot base, uint64_t offset, struct slot pointer);
void store_bytes(struct machine *m, struct slot to, const void *bytes, uint64_t count);
void copy_bytes(struct machine *m, struct slot to, struct slot from, uint64_t count);
/* These fill in the library's own objects, so they pass over constness and attributes. */
void preset_number(struct machine *m, struct slot base, uint64_t offset, uint32_t bytes, uint64_t number);
void preset_pointer(struct machine *m, struct slot base, uint64_t offset, struct slot pointer);
struct slot pointer_argument(struct machine *m, const struct call *call, uint32_t index);
/* The string with its terminator. Release it. */
struct printed_text read_text(struct machine *m, struct slot pointer);
void text_append_bytes(struct printed_text *text, const char *bytes, uint64_t count);
/* An object of the library that lasts as long as the run. It holds `bytes`, or zeros if that is NULL. */
struct slot library_object(struct machine *m, const void *bytes, uint64_t size_bytes);
struct slot library_vtable(struct machine *m, uint64_t entries);
/* A variable that either side declares and the source does not define, or else null. */
struct slot declared_variable(struct machine *m, const char *name);
/* For a function that changes the library's own state. */
void use_hidden_state(struct machine *m);
void set_errno(struct machine *m, int code);
/* Models that fit several functions. */
void do_nothing(struct machine *m, const struct call *call);
void return_variant(struct machine *m, const struct call *call);

/* files.c. Streams go by their numbers. */
/* False unless the stream is an open file. */
bool write_to_file(struct machine *m, const struct slot *stream, const struct printed_text *text);
uint64_t stream_argument(struct machine *m, const struct call *call, uint32_t index);
/* The byte that lies `ahead` bytes past the next, or END_OF_FILE. */
int stream_peek(struct machine *m, uint64_t number, uint64_t ahead);
int stream_get(struct machine *m, uint64_t number);

/* exceptions.c: the call at hand unwinds with a new exception, which the caller fills in. */
struct slot throw_new(struct machine *m, uint64_t size_bytes, struct slot type);

/* cxx_errors.c. Classes go by the names of their type_info. */
bool standard_error_derives(const char *type, const char *base);
void throw_standard_error(struct machine *m, const char *type, const char *message);

/* cxx_strings.c */
enum { STRING_DATA = 0, STRING_SIZE = 8 };
void string_construct(struct machine *m, struct slot string, struct slot from, uint64_t count);
void string_destroy(struct machine *m, struct slot string);
uint64_t string_capacity(struct machine *m, struct slot string);
/* Puts `added` bytes in the place of `removed` ones, and returns where the caller is to write them. */
struct slot string_splice(struct machine *m, struct slot string, uint64_t position, uint64_t removed,
                          uint64_t added);

/* cxx_streams.c: fills in std::cout and its kin, and the tables of the string streams. */
void start_cxx_streams(struct machine *m);
