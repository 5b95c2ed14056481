/* The host table of the native programs, and the functions that fill it. */
#ifndef TDB_CLI_NATIVE_H
#define TDB_CLI_NATIVE_H

#include <sys/stat.h>

#include "support/buffer.h"
#include "tunedb/tools.h"

/* Call tdb_native_close before the program ends. */
tdb_host tdb_native_open(void);

/* The same for a shared library, whose path must outlast it. It leaves the process's signals and
 * terminal alone. Call tdb_native_close after each command. */
tdb_host tdb_native_open_in(const char *library);
void tdb_native_close(void);

/* Fails with errno's cause, in the words that the Node host uses too. */
tdb_status tdb_native_fail(tdb_error *error);

/* Retries after signals and short writes. Sets errno when it fails. */
bool tdb_native_write(int descriptor, const void *bytes, size_t size);

/* PREFIX/`name`, for a program in PREFIX/bin, or for the file that tdb_native_set_own_file has
 * named. The build folder is laid out like a prefix. */
void tdb_native_set_own_file(const char *path);
bool tdb_native_find_in_prefix(const char *name, char *path, size_t capacity);

/* Adds the program, and then the arguments with the NULL that ends them. */
void tdb_native_make_command(const char *program, const char *const *arguments,
                             tdb_buffer *command);

/* Creates the folders of a file's path. Sets errno when it fails. */
bool tdb_native_make_parents(char *path);

/* A file that was read is saved over only while it is as it was. The paths of the last two have no
 * links. */
tdb_status tdb_native_note_version(const char *path, const struct stat *facts, tdb_error *error);
tdb_status tdb_native_check_unchanged(const char *path, tdb_error *error);
void tdb_native_forget_version(const char *path);
void tdb_native_forget_versions(void);

tdb_path_kind tdb_native_inspect(void *context, const char *path);
tdb_status tdb_native_resolve(void *context, const char *path, char *resolved, size_t capacity,
                              tdb_error *error);
tdb_status tdb_native_list(void *context, const char *path, tdb_entry_visitor visit, void *state,
                           tdb_error *error);
tdb_status tdb_native_map(void *context, const char *path, const void **bytes, size_t *size,
                          tdb_error *error);
void tdb_native_unmap(void *context, const void *bytes, size_t size);
tdb_status tdb_native_stream(void *context, const char *path, tdb_chunk_visitor visit, void *state,
                             tdb_error *error);
tdb_status tdb_native_save(void *context, const char *path, const void *bytes, size_t size,
                           tdb_error *error);
void tdb_native_hold_saves(void *context);
tdb_status tdb_native_release_saves(void *context, bool keeps, tdb_error *error);
tdb_status tdb_native_link(void *context, const char *target, const char *path, tdb_error *error);
tdb_status tdb_native_replace_folder(void *context, const char *path, const char *replacement,
                                     tdb_error *error);

tdb_status tdb_native_run_git(void *context, const char *const *arguments, tdb_error *error);
tdb_status tdb_native_make_scratch_folder(void *context, char *path, size_t capacity,
                                          tdb_error *error);
void tdb_native_remove_scratch_folders(void);
tdb_status tdb_native_ask_library(void *context, const char *const *arguments,
                                  const char *questions, size_t size, tdb_chunk_visitor visit,
                                  void *state, tdb_error *error);
tdb_status tdb_native_run_worker(void *context, const char *const *arguments,
                                 tdb_chunk_visitor visit, void *state, bool *was_stopped,
                                 tdb_error *error);
/* The signal that stopped the last worker, or 0. Asking clears it. */
int tdb_native_take_stop_signal(void);
tdb_status tdb_native_run_program(void *context, const char *const *arguments,
                                  tdb_chunk_visitor visit, void *state, tdb_error *error);
tdb_status tdb_native_record(void *context, tdb_recording *recording, tdb_error *error);
void tdb_native_open_browser(const char *url);

void tdb_native_for_each(void *context, size_t count, tdb_number_visitor run,
                         tdb_number_visitor tell, void *state);

/* The status with which the server refuses an HTTP request; NULL when it gives its page. */
const char *tdb_native_refusal(tdb_text request);

tdb_status tdb_native_serve(void *context, const char *page, size_t size, uint16_t port,
                            bool open_browser, tdb_error *error);

#endif
