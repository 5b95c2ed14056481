/* Finds the command that a line names, runs it, and reports its failure. */
#include "commands/arguments.h"
#include "commands/help.h"
#include "commands/invocation.h"
#include "commands/logic/logic.h"

static const tdb_command *const commands[] = {
    &tdb_record_command,    &tdb_audit_command,   &tdb_tune_command,     &tdb_compare_command,
    &tdb_doctor_command,    &tdb_verify_command,  &tdb_pick_command,     &tdb_coverage_command,
    &tdb_gaps_command,      &tdb_map_command,     &tdb_diff_command,     &tdb_check_command,
    &tdb_dashboard_command, &tdb_import_command,  &tdb_timings_command,  &tdb_gen_command,
    &tdb_eval_command,      &tdb_grid_command,    &tdb_export_command,   &tdb_logic_command,
    &tdb_tables_command,    &tdb_devices_command, &tdb_problems_command, &tdb_identify_command,
};

static tdb_status find_command(const char *name, const tdb_command **command, tdb_error *error) {
    for (size_t position = 0; position < TDB_COUNT(commands); position++) {
        *command = commands[position];
        if (tdb_same((*command)->name, name)) {
            return TDB_OK;
        }
    }
    return TDB_FAIL(error, TDB_ERROR_USAGE, "'%s' is not a command. `tunedb --help` lists them",
                    name);
}

static tdb_status dispatch(tdb_invocation *run, const char *const *arguments, size_t count) {
    if (count == 0) {
        tdb_write_overview(run, commands, TDB_COUNT(commands));
        run->host->print(run->host->context, TDB_MESSAGES, tdb_buffer_string(&run->out),
                         run->out.size, NULL);
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "no command is given");
    }
    if (tdb_same(arguments[0], "--version")) {
        tdb_buffer_format(&run->out, "tunedb %s\n", tdb_version());
        return TDB_OK;
    }
    const bool wants_help = tdb_asks_for_help(arguments[0]) || tdb_same(arguments[0], "help");
    if (wants_help && count == 1) {
        tdb_write_overview(run, commands, TDB_COUNT(commands));
        return TDB_OK;
    }
    const tdb_command *command = NULL;
    TDB_TRY(find_command(arguments[wants_help], &command, run->error));
    if (wants_help) {
        tdb_write_help(run, command);
        return TDB_OK;
    }
    return tdb_run_command(run, command, arguments + 1, count - 1);
}

int tdb_run(const tdb_host *host, const tdb_db *db, const char *const *arguments,
            size_t argument_count, tdb_error *error) {
    tdb_error unwanted;
    tdb_invocation run = {host, db, .error = error ? error : &unwanted};
    *run.error = (tdb_error){.status = TDB_OK};
    return tdb_conclude(&run, dispatch(&run, arguments, argument_count));
}
