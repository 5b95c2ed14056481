/* Writes the help of the program and of each command. */
#include "commands/help.h"

#include "commands/arguments.h"
#include "commands/page.h"

void tdb_write_overview(tdb_invocation *run, const tdb_command *const *commands, size_t count) {
    tdb_page page = {.out = &run->out, .colour = run->host->colour};
    tdb_buffer_add_string(&run->out,
                          "tunedb shows which kernel config ROCm would pick, and why.\n\n"
                          "Usage: tunedb COMMAND [ARGUMENTS]\n\n");
    for (size_t position = 0; position < count; position++) {
        tdb_page_cell(&page, TDB_BOLD, "%s", commands[position]->name);
        tdb_page_cell(&page, TDB_PLAIN, "%s", commands[position]->summary);
        tdb_page_end_row(&page);
    }
    tdb_page_end_table(&page, 2);
    tdb_buffer_format(&run->out, "\n`tunedb COMMAND --help` tells more.\n\nExample:\n  %s\n  %s\n",
                      tdb_import_command.example, tdb_pick_command.example);
}

static void write_options(tdb_page *page, const tdb_option *option) {
    for (; option->name != NULL; option++) {
        tdb_page_cell(page, TDB_BOLD, "%s--%s %s", tdb_same(option->name, "output") ? "-o, " : "",
                      option->name, option->value ? option->value : "");
        tdb_page_cell(page, TDB_PLAIN, "%s", option->help);
        tdb_page_end_row(page);
    }
}

static void write_policies(tdb_page *page, const tdb_library_tools *tools) {
    tdb_buffer_format(page->out, "\nPolicies of library %s:\n", tools->name);
    for (const tdb_policy_info *policy = tools->policies; policy->name != NULL; policy++) {
        tdb_page_cell(page, TDB_BOLD, "%s", policy->name);
        tdb_page_cell(page, TDB_PLAIN, "%s", policy->help);
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 2);
}

void tdb_write_help(tdb_invocation *run, const tdb_command *command) {
    tdb_page page = {.out = &run->out, .colour = run->host->colour};
    tdb_buffer_format(&run->out, "Usage: tunedb%c%s %s\n\n%s.\n\nOptions:\n",
                      tdb_command_joint(command), command->name, command->usage, command->summary);
    const char *title = NULL;
    const tdb_option *options = NULL;
    for (size_t list = 0; (options = tdb_command_options(command, list, &title)) != NULL; list++) {
        if (title != NULL && options->name != NULL) {
            tdb_page_end_table(&page, 2);
            tdb_buffer_format(&run->out, "\nOptions for %s:\n", title);
        }
        write_options(&page, options);
    }
    tdb_page_end_table(&page, 2);
    for (size_t position = 0; command->takes_query && tdb_tools_at(position) != NULL; position++) {
        write_policies(&page, tdb_tools_at(position));
    }
    if (command->write_more_help != NULL) {
        command->write_more_help(&page);
    }
    tdb_buffer_format(&run->out, "\nExample:\n  %s\n", command->example);
}
