/* `tunedb logic` hands its operands to one of its actions. */
#include "commands/logic/logic.h"

static const struct {
    const char *name;
    const char *usage;
    const char *help;
    const char *options;
    tdb_status (*run)(tdb_invocation *run);
} actions[] = {
    {"scan", "FILE|FOLDER...", "count rows, cells, batch values, and cells with no batch-1 row",
     "json", tdb_logic_scan},
    {"scope", "FILE -o OUT.yaml", "give a table a CUCount, or switch its kd-tree",
     "output cus kd-tree", tdb_logic_scope},
    {"derive", "FILE... -o FOLDER", "write the conjugate files of complex NT, TN and TT files",
     "output reference-tt reference-cc json", tdb_logic_derive},
    {"merge", "BASE INCREMENT -o OUT", "lay newly tuned rows over a file's or a folder's",
     "output force-merge no-eff vintage json", tdb_logic_merge},
};

static tdb_status run_logic(tdb_invocation *run) {
    size_t action = 0;
    while (action < TDB_COUNT(actions) &&
           (run->operands.count == 0 || !tdb_same(run->operands.items[0], actions[action].name))) {
        action++;
    }
    if (action == TDB_COUNT(actions) || run->operands.count == 1) {
        return TDB_FAIL(
            run->error, TDB_ERROR_USAGE,
            "give scan, scope, derive or merge, and then logic files. See `tunedb logic --help`");
    }
    for (size_t position = 0; position < run->setting_count; position++) {
        const char *name = run->settings[position].option->name;
        if (!tdb_text_names(tdb_text_of(name), actions[action].options)) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE, "logic %s takes no --%s",
                            actions[action].name, name);
        }
    }
    run->operands.items++;
    run->operands.count--;
    return actions[action].run(run);
}

static void write_actions(tdb_page *page) {
    tdb_buffer_add_string(page->out, "\nActions:\n");
    for (size_t action = 0; action < TDB_COUNT(actions); action++) {
        tdb_page_cell(page, TDB_BOLD, "%s %s", actions[action].name, actions[action].usage);
        tdb_page_cell(page, TDB_PLAIN, "%s", actions[action].help);
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 2);
}

static const tdb_option options[] = {
    {"output", "PATH", "the file or folder to write", NULL},
    {"cus", "N|any", "scope: the CU count of the devices that may use the table", NULL},
    {"kd-tree", "on|off", "scope: whether a GridBased table is searched by kd-tree", NULL},
    {"reference-tt", "FILE", "derive: a TT file whose CC file is known to build", NULL},
    {"reference-cc", "FILE", "derive: that CC file, which has the values to override", NULL},
    {"force-merge", "yes|no", "merge: with no, a row is replaced only by a faster one", NULL},
    {"no-eff", NULL, "merge: give the rows that are taken a speed of 0.0", NULL},
    {"vintage", "dict|list", "merge: the form of the result; dict by default", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_logic_command = {
    .name = "logic",
    .usage = "ACTION FILE... [OPTIONS]",
    .summary = "Scan, scope, derive and merge hipBLASLt's and rocBLAS's logic files",
    .example = "tunedb logic scope GridBased/table.yaml --cus 228 --kd-tree on -o scoped.yaml",
    .options = options,
    .write_more_help = write_actions,
    .run = run_logic,
};
