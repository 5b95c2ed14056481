/* The options that name a device, a library and a policy. */
#include "commands/command.h"

static tdb_status set_library(tdb_query *query, const char *value, tdb_error *error) {
    const tdb_installable *kind = tdb_installable_find(value);
    const tdb_library_tools *tools = tdb_tools_find(kind != NULL ? kind->library : value);
    if (tools == NULL) {
        return TDB_FAIL(
            error, TDB_ERROR_USAGE,
            "'%s' is not a library that tunedb knows. `tunedb tables` lists the loaded ones",
            value);
    }
    query->library = tools->name;
    query->caller = kind != NULL && !tdb_same(kind->name, kind->library) ? kind->name : NULL;
    return TDB_OK;
}

/* Gives a known policy its own spelling. The library that is asked refuses any that it lacks. */
static tdb_status set_policy(tdb_query *query, const char *value, tdb_error *error) {
    (void)error;
    query->policy = value;
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        for (const tdb_policy_info *policy = tools->policies; policy->name != NULL; policy++) {
            if (tdb_text_names(tdb_text_of(value), policy->name)) {
                query->policy = policy->name;
            }
        }
    }
    return TDB_OK;
}

const tdb_option tdb_query_options[] = {
    {"arch", "ARCH", "the device's arch, such as gfx942", NULL},
    {"gpu", "NAME", "a product, such as mi300x, in place of --arch and --cus", NULL},
    {"cus", "N", "the device's CU count", NULL},
    {"library", "NAME", "whose tables to ask, when several libraries are loaded", set_library},
    {"policy", "NAME", "the lookup rule, in place of the one that the source implies", set_policy},
    {0},
};
