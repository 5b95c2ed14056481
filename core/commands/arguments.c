/* Parses a command line, and looks up the values of its options. */
#include "commands/arguments.h"

#include "support/folder.h"

const tdb_option *tdb_command_options(const tdb_command *command, size_t position,
                                      const char **title) {
    *title = NULL;
    if (position == 0) {
        return command->options;
    }
    if (!command->takes_query) {
        return NULL;
    }
    if (position == 1) {
        return tdb_query_options;
    }
    const tdb_library_tools *tools = tdb_tools_at(position - 2);
    *title = tools ? tools->title : NULL;
    static const tdb_option none[] = {{0}};
    if (tools == NULL) {
        return NULL;
    }
    return tools->options != NULL ? tools->options : none;
}

static const tdb_option *find_option(const tdb_command *command, tdb_text spelled) {
    if (tdb_text_is(spelled, "-o")) {
        spelled = tdb_text_of("--output");
    }
    if (!tdb_text_starts_with(spelled, "--")) {
        return NULL;
    }
    const char *title = NULL;
    const tdb_option *option = NULL;
    for (size_t list = 0; (option = tdb_command_options(command, list, &title)) != NULL; list++) {
        for (; option->name != NULL; option++) {
            if (tdb_text_names(spelled, option->name)) {
                return option;
            }
        }
    }
    return NULL;
}

/* Reads the option that `rest` starts with, and its value. */
static tdb_status take_option(tdb_invocation *run, const tdb_command *command,
                              const char *const **rest, const char *const *end) {
    const char *argument = *(*rest)++;
    const tdb_text spelled = {argument, strcspn(argument, "=")};
    const tdb_option *option = find_option(command, spelled);
    if (option == NULL) {
        return TDB_FAIL(
            run->error, TDB_ERROR_USAGE, "%s has no option %.*s. %sSee `tunedb%c%s --help`",
            command->name, TDB_SHOWN(spelled),
            command->takes_query && argument[1] != '-' ? "Put a problem in quotes. " : "",
            tdb_command_joint(command), command->name);
    }
    const char *value = argument[spelled.length] == '=' ? argument + spelled.length + 1 : NULL;
    if (option->value == NULL && value != NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--%s takes no value", option->name);
    }
    if (option->value != NULL && value == NULL) {
        if (*rest == end || find_option(command, tdb_text_of(**rest)) != NULL) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE, "%s needs a value: %s", argument,
                            option->value);
        }
        value = *(*rest)++;
    }
    run->settings[run->setting_count++] = (tdb_setting){option, value ? value : ""};
    return TDB_OK;
}

/* A problem in rocMLIR's dialect starts with a dash too, but has a blank before any '='. */
static bool is_option(const char *argument) {
    return argument[0] == '-' && argument[1] != '\0' &&
           !tdb_is_blank(argument[strcspn(argument, "= \t")]) &&
           (argument[1] == '-' || argument[1] == 'o' || strchr(argument, ' ') == NULL);
}

tdb_status tdb_arguments_parse(tdb_invocation *run, const tdb_command *command,
                               const char *const *arguments, size_t count) {
    run->settings = TDB_NEW(&run->arena, tdb_setting, count);
    run->operands.items = TDB_NEW(&run->arena, const char *, count);
    if (run->settings == NULL || run->operands.items == NULL) {
        return TDB_FAIL_MEMORY(run->error);
    }
    bool options_ended = false;
    for (const char *const *rest = arguments; rest < arguments + count;) {
        if (!options_ended && tdb_same(*rest, "--")) {
            options_ended = true;
            rest++;
        } else if (!options_ended && is_option(*rest)) {
            TDB_TRY(take_option(run, command, &rest, arguments + count));
        } else {
            run->operands.items[run->operands.count++] = *rest++;
            options_ended |= command->takes_command;
        }
    }
    return TDB_OK;
}

const char *tdb_argument(const tdb_invocation *run, const char *name) {
    for (size_t left = run->setting_count; left > 0; left--) {
        if (tdb_same(run->settings[left - 1].option->name, name)) {
            return run->settings[left - 1].value;
        }
    }
    return NULL;
}

tdb_status tdb_number_argument(const tdb_invocation *run, const char *name, uint32_t lowest,
                               uint32_t highest, uint32_t *number) {
    const char *text = tdb_argument(run, name);
    return text ? tdb_option_number(name, text, lowest, highest, number, run->error) : TDB_OK;
}

tdb_status tdb_all_arguments(tdb_invocation *run, const char *name, bool with_operands,
                             tdb_strings *values) {
    *values = (tdb_strings){
        TDB_NEW(&run->arena, const char *, run->setting_count + run->operands.count), 0};
    if (values->items == NULL) {
        return TDB_FAIL_MEMORY(run->error);
    }
    for (size_t position = 0; position < run->setting_count; position++) {
        if (tdb_same(run->settings[position].option->name, name)) {
            values->items[values->count++] = run->settings[position].value;
        }
    }
    for (size_t position = 0; with_operands && position < run->operands.count; position++) {
        values->items[values->count++] = run->operands.items[position];
    }
    return TDB_OK;
}

tdb_status tdb_check_is_no_input(const tdb_invocation *run, tdb_strings inputs, const char *option,
                                 const char *path) {
    tdb_path output_name;
    tdb_path input_name;
    const char *output = tdb_host_resolve(run->host, path, &output_name);
    for (size_t position = 0; !tdb_is_standard_output(path) && position < inputs.count;
         position++) {
        if (tdb_same(tdb_host_resolve(run->host, inputs.items[position], &input_name), output)) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                            "%s is an input, which %s would replace. Choose another name", path,
                            option);
        }
    }
    return TDB_OK;
}

tdb_status tdb_output_argument(const tdb_invocation *run, tdb_strings inputs, const char *example,
                               const char **path) {
    *path = tdb_argument(run, "output");
    if (*path == NULL || (*path)[0] == '\0') {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "name the output, as in -o %s", example);
    }
    /* In `gen -o *.debug`, the first input has become the output. */
    const bool is_named_as_input =
        tdb_path_has_ending(*path, ".debug .gz .inc .hpp .tsv .csv .json .log") ||
        (tdb_path_has_ending(*path, ".yaml") && !tdb_path_has_ending(example, ".yaml"));
    if (strchr(example, '.') != NULL && is_named_as_input &&
        run->host->inspect(run->host->context, *path) == TDB_PATH_FILE) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "%s is an input by its name, which the output would replace. Name the "
                        "output, as in -o %s",
                        *path, example);
    }
    /* A database may be updated in place; any other input would be lost. */
    const bool is_database = tdb_text_ends_with(tdb_text_of(*path), ".tdb") &&
                             tdb_text_ends_with(tdb_text_of(example), ".tdb");
    return is_database ? TDB_OK : tdb_check_is_no_input(run, inputs, "the output", *path);
}

tdb_status tdb_seconds_argument(const tdb_invocation *run, const char *option, double *seconds) {
    static const char units[] = "smh";
    static const double factors[] = {1, 60, 3600};
    const char *given = tdb_argument(run, option);
    if (given == NULL) {
        return TDB_OK;
    }
    tdb_text text = tdb_text_of(given);
    const char *unit = text.length > 0 ? strchr(units, tdb_lower(given[text.length - 1])) : NULL;
    text.length -= unit != NULL;
    if (tdb_text_contains(text, ",") || !tdb_text_to_real(text, seconds) || *seconds <= 0 ||
        *seconds > 1e8) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--%s takes a time such as 90, 0.5, 20m or 8h, not '%s'", option, given);
    }
    *seconds *= unit != NULL ? factors[unit - units] : 1;
    return TDB_OK;
}
