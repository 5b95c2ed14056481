/* Everything beyond lookup: reading problems and sources, wording a trail, and the commands.
 * The core reaches the outside world only through a tdb_host. */
#ifndef TUNEDB_TOOLS_H
#define TUNEDB_TOOLS_H

#include "tunedb/lookup.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The shared libraries export what is declared here, and nothing else. */
#pragma GCC visibility push(default)

/* The host */

typedef enum {
    TDB_PATH_MISSING,
    TDB_PATH_FILE,
    TDB_PATH_FOLDER,
} tdb_path_kind;

typedef enum {
    TDB_OUTPUT,
    TDB_MESSAGES,
} tdb_stream;

/* A visitor's failure stops the host's loop, and is what the host returns. */
typedef tdb_status (*tdb_chunk_visitor)(void *state, const char *bytes, size_t size);
typedef tdb_status (*tdb_entry_visitor)(void *state, const char *name, tdb_path_kind kind);

typedef void (*tdb_number_visitor)(void *state, size_t number);

typedef struct {
    const char *name;
    const char *value; /* NULL unsets it, unless it names the sink */
    bool names_sink;   /* a path at which all processes may write lines into the log */
} tdb_variable;

/* A run of the user's program. Each array ends in NULL, or in a variable with no name. */
typedef struct {
    const char *const *command;
    const char *log; /* gets the sink's lines and the program's output */
    const tdb_variable *variables;
    const char *const *sink_endings; /* which a library may add to the sink's path */
    const char *hidden_start;        /* of output lines that go into the log alone */
    /* The host fills these. */
    uint64_t call_count; /* the sink's lines, and the hidden ones */
    int exit_status;     /* as a shell has it */
} tdb_recording;

/* A host that fails puts the bare cause into `error` ("permission denied"); the core adds the
 * path. The functions from `run_git` on may be NULL, which disables what needs them. */
typedef struct {
    void *context;
    bool colour;       /* TDB_OUTPUT is a terminal that wants colour */
    const char *share; /* the folder of dashboard.html and bundled.tdb; NULL for none */

    tdb_path_kind (*inspect)(void *context, const char *path);
    /* Visits a folder's entries in any order, leaving out symbolic links to folders. */
    tdb_status (*list)(void *context, const char *path, tdb_entry_visitor visit, void *state,
                       tdb_error *error);
    /* Gives a whole file, valid until `unmap`. */
    tdb_status (*map)(void *context, const char *path, const void **bytes, size_t *size,
                      tdb_error *error);
    void (*unmap)(void *context, const void *bytes, size_t size);
    /* Pushes a file in chunks, unpacking gzip. The path "-" is standard input. */
    tdb_status (*stream)(void *context, const char *path, tdb_chunk_visitor visit, void *state,
                         tdb_error *error);
    /* Makes the file appear whole or not at all, creating its folder if need be. */
    tdb_status (*save)(void *context, const char *path, const void *bytes, size_t size,
                       tdb_error *error);
    tdb_status (*print)(void *context, tdb_stream stream, const char *bytes, size_t size,
                        tdb_error *error);
    /* NULL when the variable is unset. Valid until the next call. */
    const char *(*environment)(void *context, const char *name);

    /* Runs git with the NULL-terminated arguments. Its own messages go to the user. */
    tdb_status (*run_git)(void *context, const char *const *arguments, tdb_error *error);
    /* Makes an empty folder, which the host removes when the command has ended. */
    tdb_status (*make_scratch_folder)(void *context, char *path, size_t capacity, tdb_error *error);
    /* Serves one page on loopback until the user stops it. Port 0 is any free port. */
    tdb_status (*serve)(void *context, const char *page, size_t size, uint16_t port,
                        bool open_browser, tdb_error *error);
    /* Replaces the line that tells how far long work has come; an empty text removes it. */
    void (*progress)(void *context, const char *text);
    /* Calls `run` with each number below `count`, on any threads; a task may call `inspect`, `map`
     * and `unmap`. Now and then calls `tell` on the caller's thread, with how many have ended. */
    void (*for_each)(void *context, size_t count, tdb_number_visitor run, tdb_number_visitor tell,
                     void *state);
    /* Gives an existing path's one name: absolute, and without links. A task may call it. */
    tdb_status (*resolve)(void *context, const char *path, char *resolved, size_t capacity,
                          tdb_error *error);
    /* Runs tunedb-ask, which loads an installed library, with the NULL-terminated arguments and
     * the questions as its input. Pushes what it prints. */
    tdb_status (*ask_library)(void *context, const char *const *arguments, const char *questions,
                              size_t size, tdb_chunk_visitor visit, void *state, tdb_error *error);
    /* Runs tunedb-worker with the NULL-terminated arguments, and pushes what it prints. Its
     * messages go to the user. A signal to stop goes to it, and sets `was_stopped`. */
    tdb_status (*run_worker)(void *context, const char *const *arguments, tdb_chunk_visitor visit,
                             void *state, bool *was_stopped, tdb_error *error);
    /* Makes a new symbolic link, creating its folder if need be. */
    tdb_status (*link)(void *context, const char *target, const char *path, tdb_error *error);
    /* Removes the folder `path`, if it is there, with the files and links in it, and follows no
     * link. Then gives `replacement` that name, unless it is NULL. */
    tdb_status (*replace_folder)(void *context, const char *path, const char *replacement,
                                 tdb_error *error);
    /* Runs a program of the user's, the first of the NULL-terminated arguments, and pushes what it
     * prints. Its messages are the cause of a failure. */
    tdb_status (*run_program)(void *context, const char *const *arguments, tdb_chunk_visitor visit,
                              void *state, tdb_error *error);
    /* Files that are saved between these two calls appear together, or without `keeps` not at all.
     */
    void (*hold_saves)(void *context);
    tdb_status (*release_saves)(void *context, bool keeps, tdb_error *error);
    tdb_status (*record)(void *context, tdb_recording *recording, tdb_error *error);
} tdb_host;

/* Problems */

/* Reads one problem in the short form or in a library's dialect. A line that stands for several
 * problems is an error. A gemm keeps its dialect's row- or column-major order, and a config that
 * the line brings along is left out. */
tdb_status tdb_problem_parse(const char *text, tdb_problem *problem, tdb_error *error);

/* Writes the short form. Like snprintf, returns the length that the whole text needs. The text is
 * empty if memory runs out, as is that of a step. */
size_t tdb_problem_format(const tdb_problem *problem, char *text, size_t capacity);

/* Trails */

/* Puts a step of `answer` into words, and returns the name of its kind ("table", "rejected"). */
const char *tdb_step_describe(const tdb_answer *answer, const tdb_step *step, char *text,
                              size_t capacity);

/* Sources */

/* Reads .tdb files, libraries' own files and folders into the bytes of one .tdb file, which the
 * caller frees with free(). A later source replaces an earlier one table by table. Warnings go to
 * TDB_MESSAGES, and so does each file of a folder that cannot be read, which fails the import. */
tdb_status tdb_import(const tdb_host *host, const char *const *paths, size_t path_count,
                      void **bytes, size_t *size, tdb_error *error);

/* Commands */

const char *tdb_version(void);

/* Runs a `tunedb` command line, less the program's name, and returns its exit status: 0 done,
 * 1 a problem had no answer or `check` found an error, 2 failed; `record` gives its
 * program's. A failure is printed to TDB_MESSAGES and left in `error`. `db` serves commands that
 * are given no source; if it is NULL, the bundled database does. */
int tdb_run(const tdb_host *host, const tdb_db *db, const char *const *arguments,
            size_t argument_count, tdb_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
