/* A hash table of byte strings. */
#include "support/names.h"

#include <stdlib.h>

#include "support/hash.h"

typedef struct {
    size_t offset;
    size_t length;
} name_entry;

tdb_text tdb_names_at(const tdb_names *names, uint32_t number) {
    const name_entry *entry = &TDB_ITEMS(name_entry, names->entries)[number];
    return (tdb_text){names->bytes.bytes + entry->offset, entry->length};
}

/* The slot that holds `name`, or the free one where it belongs. */
static uint32_t *slot_for(const tdb_names *names, tdb_text name) {
    const size_t mask = names->slot_count - 1;
    size_t position = (size_t)tdb_hash(name.start, name.length) & mask;
    while (names->slots[position] != 0 &&
           !tdb_text_equal(tdb_names_at(names, names->slots[position] - 1), name)) {
        position = (position + 1) & mask;
    }
    return &names->slots[position];
}

static bool double_slots(tdb_names *names) {
    const size_t slot_count = names->slot_count == 0 ? 64 : names->slot_count * 2;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    free(names->slots);
    names->slots = slots;
    names->slot_count = slot_count;
    for (uint32_t number = 0; number < names->count; number++) {
        *slot_for(names, tdb_names_at(names, number)) = number + 1;
    }
    return true;
}

uint32_t tdb_names_find(const tdb_names *names, tdb_text name) {
    return names->count == 0 ? TDB_NO_NAME : *slot_for(names, name) - 1;
}

tdb_status tdb_names_add(tdb_names *names, tdb_text name, uint32_t *number, tdb_error *error) {
    if (names->count >= names->slot_count / 2 && !double_slots(names)) {
        return TDB_FAIL_MEMORY(error);
    }
    uint32_t *slot = slot_for(names, name);
    if (*slot == 0) {
        const name_entry entry = {names->bytes.size, name.length};
        tdb_buffer_add_text(&names->bytes, name);
        tdb_buffer_add_letter(&names->bytes, '\0');
        tdb_buffer_add(&names->entries, &entry, sizeof entry);
        TDB_TRY(tdb_buffer_status(&names->bytes, error));
        TDB_TRY(tdb_buffer_status(&names->entries, error));
        *slot = ++names->count;
    }
    *number = *slot - 1;
    return TDB_OK;
}

tdb_status tdb_names_add_new(tdb_names *names, tdb_text name, bool *is_new, tdb_error *error) {
    const uint32_t before = names->count;
    uint32_t number = 0;
    const tdb_status status = tdb_names_add(names, name, &number, error);
    *is_new = names->count > before;
    return status;
}

void tdb_names_free(tdb_names *names) {
    tdb_buffer_free(&names->bytes);
    tdb_buffer_free(&names->entries);
    free(names->slots);
    *names = (tdb_names){0};
}
