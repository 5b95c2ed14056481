/* Validates the envelope and the directory of a .tdb file. */
#include "store/file.h"

#include <inttypes.h>

#include "support/hash.h"

bool tdb_file_has_magic(tdb_bytes file) {
    return file.size >= TDB_MAGIC_SIZE && memcmp(file.bytes, TDB_MAGIC, TDB_MAGIC_SIZE) == 0;
}

static tdb_status check_envelope(tdb_bytes file, tdb_error *error) {
    if (!tdb_file_has_magic(file)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "this is not a .tdb file");
    }
    if (file.size < TDB_HEADER_SIZE + TDB_CHECKSUM_SIZE) {
        return TDB_FAIL_DAMAGED(error, "it is cut short");
    }
    const uint32_t version = tdb_load_u32(file.bytes + TDB_HEADER_VERSION);
    if (version < TDB_OLDEST_FORMAT_VERSION || version > TDB_FORMAT_VERSION) {
        return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                        "the database has format version %" PRIu32 ", and this tunedb reads "
                        "versions %u to %u. Use a newer tunedb",
                        version, TDB_OLDEST_FORMAT_VERSION, TDB_FORMAT_VERSION);
    }
    const uint64_t stated_size = tdb_load_u64(file.bytes + TDB_HEADER_FILE_SIZE);
    if (stated_size != file.size) {
        return TDB_FAIL_DAMAGED(error, stated_size > file.size ? "it is cut short"
                                                               : "it goes on after its end");
    }
    const size_t checked = file.size - TDB_CHECKSUM_SIZE;
    if (tdb_hash(file.bytes, checked) != tdb_load_u64(file.bytes + checked)) {
        return TDB_FAIL_DAMAGED(error, "its checksum does not match");
    }
    return TDB_OK;
}

/* Tables follow the directory back to back, and fill `rest`. */
static tdb_status open_tables(const uint8_t *directory, tdb_bytes rest, const tdb_tables *tables,
                              tdb_error *error) {
    for (size_t position = 0; position < tables->count; position++) {
        const size_t size = tdb_load_u32(directory + position * TDB_DIRECTORY_ROW_SIZE);
        if (size > rest.size) {
            return TDB_FAIL_DAMAGED(error, "a table runs past the end");
        }
        tdb_table *table = &tables->tables[position];
        TDB_TRY(tdb_table_open((tdb_bytes){rest.bytes, size}, table, error));
        if (position > 0 && tdb_table_compare(&table[-1].info, &table->info) >= 0) {
            return TDB_FAIL_DAMAGED(error, "its tables are out of order");
        }
        rest = (tdb_bytes){rest.bytes + size, rest.size - size};
    }
    return rest.size == 0 ? TDB_OK : TDB_FAIL_DAMAGED(error, "its tables do not fill it");
}

tdb_status tdb_file_open(tdb_bytes file, tdb_arena *arena, tdb_tables *tables, tdb_error *error) {
    TDB_TRY(check_envelope(file, error));
    const size_t room = file.size - TDB_HEADER_SIZE - TDB_CHECKSUM_SIZE;
    tables->count = tdb_load_u32(file.bytes + TDB_HEADER_TABLE_COUNT);
    if (tables->count > room / (TDB_DIRECTORY_ROW_SIZE + TDB_INFO_SIZE)) {
        return TDB_FAIL_DAMAGED(error, "it counts more tables than fit");
    }
    tables->tables = TDB_NEW(arena, tdb_table, tables->count);
    if (tables->tables == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    const uint8_t *directory = file.bytes + TDB_HEADER_SIZE;
    const size_t directory_size = tables->count * TDB_DIRECTORY_ROW_SIZE;
    const tdb_bytes rest = {directory + directory_size, room - directory_size};
    return open_tables(directory, rest, tables, error);
}
