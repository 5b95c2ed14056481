/* What the parts of the reader of .kernel files share. */
#ifndef TDB_WORKER_KERNEL_DESCRIPTION_H
#define TDB_WORKER_KERNEL_DESCRIPTION_H

#include "kernel/kernel.h"

typedef struct {
    const tdb_host *host;
    const char *path;
    tdb_arena *arena;
    tdb_error *error;
    tdb_kernel *kernel;
    bool has_formulas;
    int64_t point_count;
    size_t config_bytes; /* of the longest config */
    tdb_buffer hashed;
} tdb_description;

#define TDB_FAIL_DESCRIPTION(reader, ...) TDB_FAIL((reader)->error, TDB_ERROR_INPUT, __VA_ARGS__)

tdb_status tdb_description_need_room(const tdb_description *reader, size_t count, size_t limit,
                                     const char *what);

tdb_status tdb_description_keep(const tdb_description *reader, tdb_text text, const char **copy);

/* Takes a C identifier, and any '=' after it. */
tdb_status tdb_description_take_name(const tdb_description *reader, tdb_text *rest,
                                     const char **name);

/* NULL for a slot that is not in use. */
const char *tdb_kernel_slot_name(const tdb_kernel *kernel, size_t slot);

/* The slot with this very name, or else one that is spelled alike; TDB_SLOT_COUNT for none. */
size_t tdb_kernel_find_slot(const tdb_kernel *kernel, tdb_text name);

tdb_status tdb_description_parse(tdb_description *reader, tdb_text text,
                                 tdb_expression *expression);

/* Configs are read in any letter case, so a parameter's name must differ by more. */
tdb_status tdb_description_take_new_name(const tdb_description *reader, tdb_text *rest,
                                         bool is_parameter, const char **name);

/* Words may be separated by commas too. */
tdb_text tdb_description_take_item(tdb_text *rest);

tdb_status tdb_description_read_parameter(tdb_description *reader, tdb_text rest, int variant);

tdb_status tdb_description_read_formula(tdb_description *reader, tdb_text rest, int is_macro);

/* A rule with no name goes by its formula. */
tdb_status tdb_description_read_rule(tdb_description *reader, tdb_text rest, int is_required);

/* Call first, so that the words false and true stand for 0 and 1. */
tdb_status tdb_description_enter_truth(tdb_description *reader);

#endif
