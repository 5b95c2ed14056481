/* Decodes a table's rows for their speeds, or for a hash. */
#include "libraries/hipblaslt/tools/contents.h"

#include <stdlib.h>

#include "libraries/hipblaslt/lookup/table.h"
#include "support/hash.h"

/* NULL when memory runs out. The caller frees them. */
static tdb_logic_row *decode_rows(const tdb_table_info *table, tdb_logic_table *file,
                                  size_t *count) {
    const bool is_sound = tdb_logic_table_open(tdb_table_of(table), file, NULL) == TDB_OK;
    *count = is_sound ? tdb_load_u32(file->header.row_count) : 0;
    tdb_logic_row *rows = calloc(*count + 1, sizeof *rows);
    if (rows == NULL || !is_sound || !tdb_logic_table_rows(file, 0, rows)) {
        *count = 0;
    }
    return rows;
}

void tdb_list_logic_speeds(const void *index, const tdb_table_info *table, tdb_buffer *speeds) {
    (void)index;
    tdb_logic_table file;
    size_t count = 0;
    tdb_logic_row *rows = decode_rows(table, &file, &count);
    for (size_t row = 0; row < count; row++) {
        tdb_buffer_add(speeds, &(float){0}, sizeof(float));
    }
    for (size_t row = 0; row < count && !speeds->failed; row++) {
        if (rows[row].source.position < count && rows[row].speed < 1e15) {
            TDB_ITEMS(float, *speeds)[rows[row].source.position] = (float)rows[row].speed;
        }
    }
    speeds->failed |= rows == NULL;
    free(rows);
}

static void outline(const tdb_table *table, tdb_fingerprint *print) {
    const tdb_bytes part = tdb_table_part(table, TDB_PART_LOGIC);
    const tdb_bytes place = tdb_table_part(table, TDB_PART_PLACE);
    tdb_logic_header header;
    if (part.size < sizeof header || tdb_is_tuned_file(table->info.origin) ||
        (place.size > offsetof(tdb_table_place, is_fallback) &&
         place.bytes[offsetof(tdb_table_place, is_fallback)])) {
        return;
    }
    memcpy(&header, part.bytes, sizeof header);
    print->size = tdb_load_u32(header.row_count);
    const uint64_t facts[] = {header.kind, header.is_classic, print->size,
                              header.traits[TDB_TRAIT_OPERATION_A],
                              header.traits[TDB_TRAIT_OPERATION_B]};
    print->outline = tdb_hash(facts, sizeof facts);
}

bool tdb_fingerprint_logic(const void *index, const tdb_table_info *table, bool is_whole,
                           tdb_fingerprint *print) {
    (void)index;
    outline(tdb_table_of(table), print);
    if (!is_whole) {
        return true;
    }
    tdb_logic_table file;
    size_t count = 0;
    tdb_logic_row *rows = decode_rows(table, &file, &count);
    for (size_t row = 0; row < count; row++) {
        uint64_t hash = tdb_hash(rows[row].size, sizeof rows[row].size);
        for (unsigned value = TDB_SOLUTION_TILE_M; value <= TDB_SOLUTION_DEPTH; value++) {
            hash = tdb_hash_pair(hash, (uint64_t)tdb_solution_get(
                                           file.solutions.bytes, rows[row].source.solution, value));
        }
        print->contents += hash;
        const double tflops = rows[row].speed < 1e15 ? rows[row].speed / 1000 : 0;
        print->most_tflops = tflops > print->most_tflops ? tflops : print->most_tflops;
    }
    const bool has_memory = rows != NULL;
    free(rows);
    return has_memory;
}
