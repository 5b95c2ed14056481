/* Makes a command's device and query from the options and the environment. */
#include "commands/query.h"

#include "workloads/device_names.h"

#include "commands/local.h"
#include "libraries/database.h"
#include "model/device.h"

bool tdb_names_device(const tdb_invocation *run) {
    return tdb_argument(run, "arch") || tdb_argument(run, "gpu") || tdb_argument(run, "cus");
}

/* A device's name may have a triple, features or an unknown product, but no second arch. */
static tdb_status check_one_arch(const tdb_device *device, const char *given, tdb_error *error) {
    tdb_text rest = tdb_text_of(given != NULL ? given : "");
    for (rest = tdb_text_from(rest, tdb_find_gfx(rest)); rest.length > 0;
         rest = tdb_text_from(rest, tdb_find_gfx(rest))) {
        tdb_device named;
        if (tdb_device_init(&named, rest.start, NULL, 0, NULL) == TDB_OK &&
            !tdb_same(named.arch, device->arch)) {
            return TDB_FAIL(error, TDB_ERROR_USAGE, "both %s and %s are given. Name one device",
                            device->arch, named.arch);
        }
        rest = tdb_text_from(rest, 1);
    }
    return TDB_OK;
}

static bool is_only_a_name(const tdb_invocation *run, const char *arch, const char *product) {
    return run->asks_any_library && product != NULL &&
           (arch != NULL ? tdb_same(arch, TDB_UNKNOWN_ARCH) : tdb_is_driver_name(product));
}

tdb_status tdb_read_device(const tdb_invocation *run, tdb_device *device) {
    const char *arch = tdb_argument(run, "arch");
    const char *product = tdb_argument(run, "gpu");
    uint32_t cus = 0;
    TDB_TRY(tdb_number_argument(run, "cus", 1, UINT32_MAX, &cus));
    const tdb_status status = tdb_device_by_names(device, arch, product, cus, run->error);
    if (status != TDB_OK && is_only_a_name(run, arch, product)) {
        *device = (tdb_device){.arch = TDB_UNKNOWN_ARCH, .cus = cus};
        tdb_text_copy(tdb_text_of(product), device->product, sizeof device->product);
        tdb_text_copy(tdb_text_of(product), device->name, sizeof device->name);
        return TDB_OK;
    }
    TDB_TRY(status);
    TDB_TRY(check_one_arch(device, arch, run->error));
    return check_one_arch(device, product, run->error);
}

tdb_status tdb_choose_device(tdb_invocation *run, tdb_device *device) {
    if (tdb_argument(run, "arch") != NULL || tdb_argument(run, "gpu") != NULL) {
        return tdb_read_device(run, device);
    }
    uint32_t cus = 0;
    TDB_TRY(tdb_number_argument(run, "cus", 1, UINT32_MAX, &cus));
    TDB_TRY(tdb_take_local_gpu(run, cus, device));
    return device->arch[0] != '\0' ? TDB_OK : tdb_read_device(run, device);
}

/* The host's text lasts only until its next call. */
static void add_variables(tdb_invocation *run, const tdb_library_tools *tools, tdb_buffer *named) {
    for (const tdb_option_variable *each = tools->variables; each != NULL && each->variable != NULL;
         each++) {
        const char *value = run->host->environment(run->host->context, each->variable);
        if (value != NULL) {
            const tdb_named_option option = {each->option,
                                             tdb_arena_copy(&run->arena, tdb_text_of(value))};
            named->failed |= option.value == NULL;
            tdb_buffer_add(named, &option, sizeof option);
        }
    }
}

static void add_options(const tdb_invocation *run, const tdb_library_tools *tools,
                        tdb_buffer *named) {
    for (const tdb_option *each = tools->options; each != NULL && each->name != NULL; each++) {
        const tdb_named_option option = {each->name, tdb_argument(run, each->name)};
        if (each->apply == NULL && option.value != NULL) {
            tdb_buffer_add(named, &option, sizeof option);
        }
    }
}

/* A library's options come after its variables, and so outweigh them. */
static tdb_status read_library_settings(tdb_invocation *run, tdb_query *query) {
    tdb_buffer named = {0};
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        if (tools->read_environment != NULL) {
            tools->read_environment(run->host, query);
        }
        add_variables(run, tools, &named);
        add_options(run, tools, &named);
    }
    query->option_count = TDB_ITEM_COUNT(tdb_named_option, named);
    query->options = (void *)tdb_arena_take(&run->arena, &named);
    return query->options != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error);
}

tdb_status tdb_read_query(tdb_invocation *run, const tdb_db *db, tdb_query *query) {
    *query = (tdb_query){0};
    TDB_TRY(read_library_settings(run, query));
    for (size_t position = 0; position < run->setting_count; position++) {
        const tdb_setting *setting = &run->settings[position];
        if (setting->option->apply != NULL) {
            TDB_TRY(setting->option->apply(query, setting->value, run->error));
        }
    }
    if (query->library != NULL && (db == NULL || tdb_db_library(db, query->library) == NULL)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "the sources have no tables of library %s",
                        query->library);
    }
    return TDB_OK;
}
