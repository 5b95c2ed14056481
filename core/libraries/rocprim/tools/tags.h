/* What a comment says of the code below it: "TARGET: {'gen': 'cdna3', ...}", "CONFIG: {...}" or
 * "Based on value_type = int". A tag may go on over several comment lines. */
#ifndef TDB_ROCPRIM_TAGS_H
#define TDB_ROCPRIM_TAGS_H

#include "libraries/settings.h"

#define TDB_MAX_TAG_ENTRIES 48

/* A tag's texts point into the comment, and leave out their quotes. */
typedef struct {
    tdb_config_setting entries[TDB_MAX_TAG_ENTRIES];
    size_t count;
    const char *closer; /* NULL unless it is a whole tag in braces */
    bool is_present;
} tdb_tag;

/* `label` is "TARGET:" or "CONFIG:". */
void tdb_tag_read(tdb_text comment, const char *label, tdb_tag *tag);

void tdb_basis_read(tdb_text comment, tdb_tag *tag);

/* Whether an entry names a type or a constant, and so no parameter. */
static inline bool tdb_is_about_bucket(tdb_text name) {
    return tdb_text_ends_with(name, "_type") || tdb_text_names(name, "channels active_channels");
}

#endif
