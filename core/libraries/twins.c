/* Reads single files of other archs, without their masters. */
#include "libraries/twins.h"

#include "libraries/reading.h"
#include "model/device.h"

static void add_respelled(tdb_buffer *out, tdb_text text, const char *arch, const char *other) {
    for (size_t offset = 0; (offset = tdb_text_find(text, arch)) < text.length;
         text = tdb_text_from(text, offset + strlen(arch))) {
        tdb_buffer_add(out, text.start, offset);
        tdb_buffer_add_string(out, other);
    }
    tdb_buffer_add_text(out, text);
}

/* Some releases have a folder for each arch. */
static void write_path(const char *master, const tdb_table_info *table, const char *arch,
                       tdb_buffer *path) {
    const size_t end = (size_t)(tdb_path_name(master) - master);
    const size_t start = end - tdb_smaller(end, strlen(table->arch) + 1);
    tdb_buffer_add(path, master, start);
    add_respelled(path, (tdb_text){master + start, end - start}, table->arch, arch);
    add_respelled(path, tdb_text_of(table->origin), table->arch, arch);
}

static tdb_status visit_file(const tdb_host *host, const char *master, const tdb_table_info *table,
                             const char *arch, tdb_twin_visitor visit, void *state,
                             tdb_error *error) {
    tdb_buffer text = {0};
    write_path(master, table, arch, &text);
    tdb_reading reading = {tdb_buffer_string(&text), table->origin, .referrer = tdb_table_of(table),
                           .tools = tdb_tools_find(table->library)};
    tdb_read_one(host, &reading);
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < tdb_builder_count(&reading.builder);
         position++) {
        const tdb_table_info *twin = &tdb_builder_at(&reading.builder, position)->info;
        tdb_buffer_truncate(&text, 0);
        add_respelled(&text, tdb_text_of(twin->name), table->arch, arch);
        status = visit(state, twin, arch, tdb_buffer_string(&text));
    }
    status = status == TDB_OK ? tdb_buffer_status(&text, error) : status;
    tdb_reading_free(&reading);
    tdb_buffer_free(&text);
    return status;
}

tdb_status tdb_visit_twins(const tdb_host *host, const tdb_names *masters,
                           const tdb_table_info *table, tdb_twin_visitor visit, void *state,
                           tdb_error *error) {
    const tdb_master_tools *tools = tdb_tools_find(table->library)->reading.masters;
    const tdb_arch *own = tdb_arch_find(table->arch);
    if (tools == NULL || own == NULL || !tools->gave(tdb_table_of(table)) ||
        strstr(table->origin, table->arch) == NULL) {
        return TDB_OK;
    }
    for (uint32_t number = 0; number < masters->count; number++) {
        const char *master = tdb_names_at(masters, number).start;
        const bool is_own = strstr(tdb_path_name(master), table->arch) != NULL;
        for (size_t position = 0; is_own && tdb_arch_at(position) != own; position++) {
            const tdb_arch *other = tdb_arch_at(position);
            TDB_TRY(other->family == own->family && other->kind != TDB_KIND_OTHER
                        ? visit_file(host, master, table, other->name, visit, state, error)
                        : TDB_OK);
        }
    }
    return TDB_OK;
}
