/* One value of a problem, described so that readers, writers and comparisons need not know which
 * operation it belongs to. */
#ifndef TDB_MODEL_FIELD_H
#define TDB_MODEL_FIELD_H

#include "support/error.h"
#include "support/text.h"

#define TDB_MAX_SIZE ((int64_t)1 << 40)

typedef enum {
    TDB_FIELD_SIZE,   /* 1 to TDB_MAX_SIZE */
    TDB_FIELD_AMOUNT, /* 0 to TDB_MAX_SIZE */
    TDB_FIELD_NUMBER, /* any from 0, such as a stride */
    TDB_FIELD_FLAG,
    TDB_FIELD_CHOICE, /* a position in its choices */
    TDB_FIELD_FACTOR, /* any number, of which only being zero matters: a choice of "0" and "1" */
    TDB_FIELD_LAYOUT, /* the letters of its fallback in any order, the first in the lowest byte */
    TDB_FIELD_TYPE,   /* a tdb_type */
    TDB_FIELD_TENSOR, /* absent, TDB_ANY_TYPE, or its type */
} tdb_field_kind;

/* Tables store a field under its name, and leave out one that has its default. So a released field
 * keeps its name, its default and the order of its choices. */
typedef struct {
    /* After the name's end come its blank-separated aliases. Two pointers would take more room in
     * an embedder's program, as each needs a relocation. */
    char name[40];
    const char
        *choices;     /* comma-separated. Each is a value's spellings, and the first is written */
    int64_t fallback; /* 0 for a size that must be given */
    uint16_t typical; /* in a problem of ordinary size; 0 for the fallback */
    uint16_t offset;
    uint16_t leader; /* the offset of a field whose value is this one's default; else 0 */
    uint8_t width;   /* 1 or 8 bytes */
    uint8_t kind;    /* a tdb_field_kind */
} tdb_field;

/* A field that lives in this member of tdb_problem. Then come its aliases, and any other members.
 */
#define TDB_FIELD(field_name, field_kind, member, ...)                                             \
    {                                                                                              \
        .kind = TDB_FIELD_##field_kind, .offset = offsetof(tdb_problem, member),                   \
        .width = sizeof((tdb_problem *)0)->member, .name = field_name "\0" __VA_ARGS__             \
    }

static inline const char *tdb_field_aliases(const tdb_field *field) {
    return field->name + strlen(field->name) + 1;
}

static inline bool tdb_field_is_required(const tdb_field *field) {
    return field->kind == TDB_FIELD_SIZE && field->fallback == 0;
}

/* Both builds are little-endian, so a layout's letters need no reordering. */
static inline int64_t tdb_field_get(const tdb_problem *problem, const tdb_field *field) {
    const uint8_t *bytes = (const uint8_t *)problem + field->offset;
    int64_t value = *bytes;
    if (field->width == sizeof value) {
        memcpy(&value, bytes, sizeof value);
    }
    return value;
}

void tdb_field_set(tdb_problem *problem, const tdb_field *field, int64_t value);

/* The field's value when it is not given. */
int64_t tdb_field_default(const tdb_problem *problem, const tdb_field *field);

static inline bool tdb_field_is_default(const tdb_problem *problem, const tdb_field *field) {
    return tdb_field_get(problem, field) == tdb_field_default(problem, field);
}

size_t tdb_field_choice_count(const tdb_field *field);

tdb_text tdb_field_choice_spellings(const tdb_field *field, int64_t value);

/* The spelling in which a choice is written. */
tdb_text tdb_field_choice_name(const tdb_field *field, int64_t value);

bool tdb_field_find_choice(const tdb_field *field, tdb_text spelling, int64_t *value);

/* Fails when the field cannot have this value. */
tdb_status tdb_field_check(const tdb_field *field, int64_t value, tdb_error *error);

#endif
