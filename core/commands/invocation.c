/* Runs one command from its arguments to its exit status. */
#include "commands/invocation.h"

#include "commands/arguments.h"
#include "commands/help.h"

enum {
    EXIT_DONE,
    EXIT_UNANSWERED,
    EXIT_FAILED,
};

const char *tdb_version(void) {
    return TDB_VERSION;
}

bool tdb_asks_for_help(const char *argument) {
    return tdb_same(argument, "--help") || tdb_same(argument, "-h");
}

tdb_status tdb_run_command(tdb_invocation *run, const tdb_command *command,
                           const char *const *arguments, size_t count) {
    for (size_t position = 0; position < count && !tdb_same(arguments[position], "--");
         position++) {
        if (tdb_asks_for_help(arguments[position])) {
            tdb_write_help(run, command);
            return TDB_OK;
        }
    }
    TDB_TRY(tdb_arguments_parse(run, command, arguments, count));
    run->sources.keeps_going = command->only_looks;
    run->asks_any_library = command->asks_any_library;
    return command->run(run);
}

static void release(tdb_invocation *run) {
    tdb_consultation_free(&run->consultation);
    tdb_copies_free(&run->copies);
    tdb_sources_close(run->host, &run->sources);
    tdb_buffer_free(&run->out);
    tdb_arena_free(&run->arena);
}

int tdb_conclude(tdb_invocation *run, tdb_status status) {
    if (status == TDB_OK) {
        status = tdb_host_flush(run->host, &run->out, run->error);
    }
    if (status != TDB_OK) {
        tdb_host_report(run->host, "error", run->error);
    }
    release(run);
    if (status != TDB_OK) {
        return EXIT_FAILED;
    }
    *run->error = (tdb_error){.status = TDB_OK};
    if (run->passed_status != 0) {
        return run->passed_status;
    }
    return run->unanswered ? EXIT_UNANSWERED : EXIT_DONE;
}

int tdb_run_program(const tdb_host *host, const tdb_command *command, const char *const *arguments,
                    size_t argument_count) {
    tdb_error error = {.status = TDB_OK};
    tdb_invocation run = {host, .error = &error};
    if (argument_count > 0 && tdb_same(arguments[0], "--version")) {
        tdb_buffer_format(&run.out, "tunedb-%s %s\n", command->name, tdb_version());
        return tdb_conclude(&run, TDB_OK);
    }
    return tdb_conclude(&run, tdb_run_command(&run, command, arguments, argument_count));
}

tdb_status tdb_run_step(const tdb_invocation *whole, const tdb_command *command,
                        tdb_strings arguments, tdb_buffer *printed, bool *is_unanswered) {
    tdb_invocation step = {whole->host, .error = whole->error, .is_step = true};
    const tdb_status status = tdb_run_command(&step, command, arguments.items, arguments.count);
    tdb_buffer_add_text(printed, tdb_buffer_text(&step.out));
    printed->failed |= step.out.failed;
    *is_unanswered = step.unanswered;
    release(&step);
    return status == TDB_OK ? tdb_buffer_status(printed, whole->error) : status;
}
