/* The tools that both engines have. */
#ifndef TDB_TRITON_TOOLS_ENGINE_H
#define TDB_TRITON_TOOLS_ENGINE_H

#include "libraries/keyed/tools/merging.h"
#include "libraries/keyed/tools/surveying.h"
#include "libraries/library_tools.h"
#include "libraries/triton/tools/reader.h"

/* In surveying.c. */

tdb_table_use tdb_triton_find_use(const tdb_engine *engine, const tdb_keyed_tables *tables,
                                  const tdb_keyed_table *table, const tdb_device *device);
uint32_t tdb_triton_class_of_row(const tdb_keyed_row *row);
bool tdb_triton_read_problem(const tdb_engine *engine, const tdb_keyed_row *row,
                             tdb_problem *problem);
tdb_status tdb_triton_list_columns(const void *index, tdb_arena *arena, tdb_buffer *columns,
                                   tdb_error *error);
tdb_status tdb_triton_check(const tdb_engine *engine, const tdb_keyed_tables *tables,
                            tdb_findings *findings, tdb_error *error);

/* In wording.c. */

const char *tdb_triton_describe_step(const tdb_step *step, tdb_buffer *text);
void tdb_triton_describe_config(const tdb_query *query, const char *config, tdb_config_view *view);
void tdb_triton_describe_answer(const tdb_engine *engine, const tdb_answer *answer,
                                tdb_buffer *text);

/* In log_lines.c. */

bool tdb_triton_locate(const tdb_engine *engine, const tdb_line_search *search,
                       tdb_found_record *found);
tdb_status tdb_triton_read_line(const tdb_engine *engine, tdb_text line, tdb_record_sink *sink);

/* In writer.c. */

tdb_status tdb_triton_export(const tdb_engine *engine, const tdb_export *job);

/* Starts the script that tunes a layer with no file, to which the engine adds its command. False
 * for any other answer. */
bool tdb_triton_start_untuned(const tdb_engine *engine, const tdb_query *query,
                              const tdb_answer *answer, tdb_triton_layer *layer,
                              tdb_tuner_input *input);

/* Defines tdb_NAME_dialect, and the static functions of its tools. */
#define TDB_DEFINE_ENGINE_TOOLS(name, engine, dropped_key)                                         \
    static bool claims(const tdb_source_file *file) {                                              \
        return tdb_triton_claims(&(engine), file);                                                 \
    }                                                                                              \
    static tdb_status read_file(const tdb_source_file *file) {                                     \
        return tdb_triton_read(&(engine), dropped_key, file);                                      \
    }                                                                                              \
    static tdb_table_use find_use(const tdb_keyed_tables *tables, const tdb_keyed_table *table,    \
                                  const tdb_device *device) {                                      \
        return tdb_triton_find_use(&(engine), tables, table, device);                              \
    }                                                                                              \
    static bool read_problem(const tdb_keyed_row *row, tdb_problem *problem) {                     \
        return tdb_triton_read_problem(&(engine), row, problem);                                   \
    }                                                                                              \
    static void describe_answer(const tdb_answer *answer, tdb_buffer *text) {                      \
        tdb_triton_describe_answer(&(engine), answer, text);                                       \
    }                                                                                              \
    static tdb_status write_files(const tdb_export *job) {                                         \
        return tdb_triton_export(&(engine), job);                                                  \
    }                                                                                              \
    static bool locate(const tdb_line_search *search, tdb_found_record *found) {                   \
        return tdb_triton_locate(&(engine), search, found);                                        \
    }                                                                                              \
    static tdb_status read_line(tdb_text line, tdb_record_sink *sink) {                            \
        return tdb_triton_read_line(&(engine), line, sink);                                        \
    }                                                                                              \
    static const tdb_keyed_words words = {find_use,                                                \
                                          tdb_triton_class_of,                                     \
                                          tdb_triton_class_of_row,                                 \
                                          read_problem,                                            \
                                          .serves_any_size = true,                                 \
                                          .goes_by_name = true,                                    \
                                          .on_miss = "A default config then runs."};               \
    TDB_DEFINE_KEYED_COVERAGE(words)                                                               \
    const tdb_dialect tdb_##name##_dialect = {                                                     \
        .marker = ".json", .locate = locate, .is_tried_once = true, .read = read_line};

#define TDB_ENGINE_EXPLAINING                                                                      \
    {                                                                                              \
        .describe_step = tdb_triton_describe_step, .describe_config = tdb_triton_describe_config,  \
        .describe_answer = describe_answer, .variant_name = "triton", .has_one_candidate = true    \
    }

#endif
