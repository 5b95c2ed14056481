/* The layout of a .tdb file; docs/file-format.md has it as a table.
 * A file is a directory of tables. A table is a directory of parts, and refers to nothing outside
 * itself, so that files merge by copying tables. */
#ifndef TDB_STORE_FORMAT_H
#define TDB_STORE_FORMAT_H

#include <stdbool.h>
#include <stddef.h>

#include "support/bytes.h"

#define TDB_MAGIC "\x89TDB\r\n\x1A\n"
#define TDB_FORMAT_VERSION 2U
#define TDB_OLDEST_FORMAT_VERSION 1U
#define TDB_MAX_CONFIGS 65535U
#define TDB_MAX_STRING_BYTES 4095U

#define TDB_TAG(a, b, c, d)                                                                        \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

#define TDB_PART_STRINGS TDB_TAG('S', 'T', 'R', 'S')
#define TDB_PART_INFO TDB_TAG('I', 'N', 'F', 'O')
#define TDB_PART_CONFIGS TDB_TAG('C', 'O', 'N', 'F')

enum {
    TDB_MAGIC_SIZE = 8,
    TDB_HEADER_VERSION = 8,
    TDB_HEADER_TABLE_COUNT = 12,
    TDB_HEADER_FILE_SIZE = 16,
    TDB_HEADER_SIZE = 24,
    TDB_DIRECTORY_ROW_SIZE = 4, /* a table's size */
    TDB_CHECKSUM_SIZE = 8,      /* the file's last bytes: XXH3 of all before them */

    TDB_TABLE_HEADER_SIZE = 4, /* the part count */
    TDB_PART_ROW_SIZE = 8,     /* tag and size */
    TDB_MAX_PARTS = 64,

    TDB_INFO_STRING_COUNT = 10,
    TDB_INFO_CUS = 4 * TDB_INFO_STRING_COUNT,
    TDB_INFO_EVIDENCE = TDB_INFO_CUS + 4,
    TDB_INFO_POOLED = TDB_INFO_EVIDENCE + 4,
    TDB_INFO_SIZE = TDB_INFO_POOLED + 4,
};

/* The members of a tdb_table_info that the INFO part holds as strings, in its order. */
#define TDB_INFO_STRINGS(info)                                                                     \
    {                                                                                              \
        &(info)->library, &(info)->name, &(info)->arch, &(info)->product, &(info)->operation,      \
            &(info)->type, &(info)->variant, &(info)->alias_of, &(info)->policy, &(info)->origin   \
    }

/* A reader may skip an unknown part only when its tag starts with a small letter. */
static inline bool tdb_part_is_optional(uint32_t tag) {
    return (tag & 0xFF) >= 'a' && (tag & 0xFF) <= 'z';
}

#endif
