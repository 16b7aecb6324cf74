/* What repeats a failing run of machine code without passfuzz; see driver.h. */
#pragma once

#include <glib.h>
#include <stdint.h>

struct stand_alone {
    char *driver, *stubs;  /* C and IR. The first is NULL if the run cannot be repeated so */
    char *guarded_section; /* NULL, or one that needs room around it, and @passfuzz_end at its end */
    uint32_t vscale;       /* of the emulator */
};

static inline void stand_alone_clear(struct stand_alone *self)
{
    g_clear_pointer(&self->driver, g_free);
    g_clear_pointer(&self->stubs, g_free);
    g_clear_pointer(&self->guarded_section, g_free);
}
