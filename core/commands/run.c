/* Finds the command that a line names, runs it, and reports its failure. */
#include "commands/arguments.h"
#include "commands/help.h"
#include "commands/logic/logic.h"

enum {
    EXIT_DONE,
    EXIT_UNANSWERED,
    EXIT_FAILED,
};

static const tdb_command *const commands[] = {
    &tdb_pick_command,      &tdb_coverage_command, &tdb_map_command,      &tdb_audit_command,
    &tdb_compare_command,   &tdb_doctor_command,   &tdb_verify_command,   &tdb_diff_command,
    &tdb_dashboard_command, &tdb_check_command,    &tdb_import_command,   &tdb_timings_command,
    &tdb_gen_command,       &tdb_eval_command,     &tdb_export_command,   &tdb_logic_command,
    &tdb_tables_command,    &tdb_devices_command,  &tdb_problems_command,
};

const char *tdb_version(void) {
    return TDB_VERSION;
}

static bool asks_for_help(const char *argument) {
    return tdb_same(argument, "--help") || tdb_same(argument, "-h");
}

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

static tdb_status run_command(tdb_invocation *run, const tdb_command *command,
                              const char *const *arguments, size_t count) {
    for (size_t position = 0; position < count && !tdb_same(arguments[position], "--");
         position++) {
        if (asks_for_help(arguments[position])) {
            tdb_write_help(run, command);
            return TDB_OK;
        }
    }
    TDB_TRY(tdb_arguments_parse(run, command, arguments, count));
    run->sources.keeps_going = command->only_looks;
    return command->run(run);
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
    const bool wants_help = asks_for_help(arguments[0]) || tdb_same(arguments[0], "help");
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
    return run_command(run, command, arguments + 1, count - 1);
}

/* Prints what the run has left, releases it, and gives its exit status. */
static int conclude(tdb_invocation *run, tdb_status status) {
    if (status == TDB_OK) {
        status = tdb_host_flush(run->host, &run->out, run->error);
    }
    if (status != TDB_OK) {
        tdb_host_report(run->host, "error", run->error);
    }
    tdb_consultation_free(&run->consultation);
    tdb_sources_close(run->host, &run->sources);
    tdb_buffer_free(&run->out);
    tdb_arena_free(&run->arena);
    if (status != TDB_OK) {
        return EXIT_FAILED;
    }
    *run->error = (tdb_error){.status = TDB_OK};
    return run->unanswered ? EXIT_UNANSWERED : EXIT_DONE;
}

int tdb_run(const tdb_host *host, const tdb_db *db, const char *const *arguments,
            size_t argument_count, tdb_error *error) {
    tdb_error unwanted;
    tdb_invocation run = {host, db, .error = error ? error : &unwanted};
    *run.error = (tdb_error){.status = TDB_OK};
    return conclude(&run, dispatch(&run, arguments, argument_count));
}

int tdb_run_program(const tdb_host *host, const tdb_command *command, const char *const *arguments,
                    size_t argument_count) {
    tdb_error error = {.status = TDB_OK};
    tdb_invocation run = {host, .error = &error};
    if (argument_count > 0 && tdb_same(arguments[0], "--version")) {
        tdb_buffer_format(&run.out, "tunedb-%s %s\n", command->name, tdb_version());
        return conclude(&run, TDB_OK);
    }
    return conclude(&run, run_command(&run, command, arguments, argument_count));
}
