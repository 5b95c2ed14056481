/* What every command is given, and what it must provide. */
#ifndef TDB_COMMANDS_COMMAND_H
#define TDB_COMMANDS_COMMAND_H

#include "analysis/consultation.h"
#include "analysis/copies.h"
#include "commands/page.h"
#include "libraries/sources.h"

extern const tdb_option tdb_query_options[];

typedef struct {
    const char **items;
    size_t count;
} tdb_strings;

typedef struct {
    const tdb_option *option;
    const char *value;
} tdb_setting;

/* One run of one command. All that it holds is released when the command has ended. */
typedef struct {
    const tdb_host *host;
    const tdb_db *default_db;
    tdb_error *error;
    tdb_arena arena;
    tdb_setting *settings;
    size_t setting_count;
    tdb_strings operands;
    tdb_sources sources;
    tdb_strings opened;              /* the paths of the sources that were opened last */
    bool uses_bundled;               /* it is among the sources, though nothing named it */
    bool is_step;                    /* of another command, which tells the user what to do next */
    tdb_installations installations; /* this machine's, once they have been looked for */
    tdb_found_places places;         /* the same */
    bool asks_any_library;           /* as its command does */
    tdb_consultation consultation;
    tdb_copies copies;
    tdb_buffer out;    /* printed when the command succeeds, if not flushed before */
    bool unanswered;   /* makes the exit status 1: a problem has no answer, or a check failed */
    int passed_status; /* of a program that the command ran; any but 0 is the exit status */
} tdb_invocation;

typedef struct {
    const char *name;
    const char *usage;
    const char *summary;
    const char *example;
    const tdb_option *options;
    bool is_program;    /* runs as tunedb-NAME, and not as a command of tunedb */
    bool takes_query;   /* adds the options that describe a device, a library and its policy */
    bool takes_command; /* its first operand ends its own options */
    bool only_looks;    /* writes no tables, and so goes on past a folder's unreadable files */
    /* Each problem goes to its own library, to which a GPU may be only a name. */
    bool asks_any_library;
    void (*write_more_help)(tdb_page *page); /* may be NULL */
    tdb_status (*run)(tdb_invocation *run);
} tdb_command;

/* What joins "tunedb" to the command's name. */
static inline char tdb_command_joint(const tdb_command *command) {
    return command->is_program ? '-' : ' ';
}

/* Prints most of a long JSON text in the making. */
tdb_status tdb_flush_json(tdb_invocation *run);

/* Those among the tables of the invocation's sources. */
static inline tdb_copies *tdb_copies_of(tdb_invocation *run) {
    run->copies.host = run->host;
    run->copies.sources = &run->sources;
    return &run->copies;
}

extern const tdb_command tdb_pick_command;
extern const tdb_command tdb_record_command;
extern const tdb_command tdb_gaps_command;
extern const tdb_command tdb_grid_command;
extern const tdb_command tdb_coverage_command;
extern const tdb_command tdb_map_command;
extern const tdb_command tdb_timings_command;
extern const tdb_command tdb_audit_command;
extern const tdb_command tdb_tune_command;
extern const tdb_command tdb_compare_command;
extern const tdb_command tdb_doctor_command;
extern const tdb_command tdb_verify_command;
extern const tdb_command tdb_diff_command;
extern const tdb_command tdb_check_command;
extern const tdb_command tdb_import_command;
extern const tdb_command tdb_gen_command;
extern const tdb_command tdb_eval_command;
extern const tdb_command tdb_export_command;
extern const tdb_command tdb_dashboard_command;
extern const tdb_command tdb_identify_command;
extern const tdb_command tdb_tables_command;
extern const tdb_command tdb_devices_command;
extern const tdb_command tdb_problems_command;

#define TDB_DB_OPTION                                                                              \
    {                                                                                              \
        "db", "SOURCE",                                                                            \
            "a .tdb file, a library's file or folder, or `installed`; may be repeated", NULL       \
    }
#define TDB_JSON_OPTION                                                                            \
    { "json", NULL, "print JSON", NULL }

#endif
