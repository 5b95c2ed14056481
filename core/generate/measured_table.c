/* Writes the parts of a measured table. */
#include "generate/measured_table.h"

#include "generate/description.h"

enum {
    RANKED_TIMINGS = 30,
    PROBLEMS = 0,
    TIMINGS,
    PREDICTOR,
    COLUMNS,
    MODEL,
    NETWORKS, /* the last, as a table may go without it */
    PART_COUNT,
};

typedef struct {
    const tdb_matrix *matrix;
    const tdb_trainer *trainer;
    double threshold;
    tdb_stored_columns columns;
    tdb_arena arena;
    uint32_t *indices; /* each config's position in the table plus 1, or 0 */
    bool *always_kept;
    tdb_buffer configs; /* of tdb_text */
    tdb_buffer kept;    /* of tdb_timing, for one problem */
    tdb_part parts[PART_COUNT];
} table_writer;

static void add_text(table_writer *writer, const char *text) {
    const tdb_text config = tdb_text_of(text);
    tdb_buffer_add(&writer->configs, &config, sizeof config);
}

static uint32_t index_of(table_writer *writer, uint32_t config) {
    if (writer->indices[config] == 0) {
        add_text(writer, writer->matrix->configs[config].text);
        writer->indices[config] = (uint32_t)TDB_ITEM_COUNT(tdb_text, writer->configs);
    }
    return writer->indices[config] - 1;
}

static void add_double(tdb_buffer *part, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    tdb_buffer_add_u64(part, bits);
}

/* The speed from which on every timing is kept. */
static double find_cutoff(const tdb_sample *sample, double threshold) {
    double fastest[RANKED_TIMINGS] = {0};
    for (const tdb_timing *timing = sample->timings; timing < sample->timings + sample->count;
         timing++) {
        if (timing->tflops > fastest[RANKED_TIMINGS - 1]) {
            size_t rank = RANKED_TIMINGS - 1;
            for (; rank > 0 && fastest[rank - 1] < timing->tflops; rank--) {
                fastest[rank] = fastest[rank - 1];
            }
            fastest[rank] = timing->tflops;
        }
    }
    const double covering = sample->best * threshold;
    return fastest[RANKED_TIMINGS - 1] < covering ? fastest[RANKED_TIMINGS - 1] : covering;
}

static int compare_by_speed(const void *left, const void *right) {
    const tdb_timing *first = left;
    const tdb_timing *second = right;
    return first->tflops != second->tflops ? TDB_ORDER(second->tflops, first->tflops)
                                           : TDB_ORDER(first->config, second->config);
}

static void add_problem(table_writer *writer, const tdb_sample *sample) {
    const double cutoff = find_cutoff(sample, writer->threshold);
    size_t ranked_count = 0;
    tdb_buffer_truncate(&writer->kept, 0);
    for (const tdb_timing *timing = sample->timings; timing < sample->timings + sample->count;
         timing++) {
        ranked_count += timing->tflops >= cutoff;
        if (timing->tflops >= cutoff || writer->always_kept[timing->config]) {
            tdb_buffer_add(&writer->kept, timing, sizeof *timing);
        }
    }
    tdb_buffer_sort(&writer->kept, sizeof(tdb_timing), compare_by_speed);
    const size_t count = TDB_ITEM_COUNT(tdb_timing, writer->kept);
    tdb_buffer *problems = &writer->parts[PROBLEMS].contents;
    tdb_buffer *timings = &writer->parts[TIMINGS].contents;
    int64_t values[TDB_LEADING_COLUMNS + TDB_MAX_FIELDS];
    tdb_stored_values_of(&writer->columns, &sample->problem, values);
    for (size_t position = 0; position < tdb_stored_value_count(&writer->columns); position++) {
        tdb_buffer_add_u64(problems, (uint64_t)values[position]);
    }
    tdb_buffer_add_u32(problems, (uint32_t)(timings->size / TDB_TIMING_SIZE));
    tdb_buffer_add_u16(problems, (uint16_t)count);
    tdb_buffer_add_u16(problems, (uint16_t)ranked_count);
    for (size_t position = 0; position < count; position++) {
        const tdb_timing *timing = &TDB_ITEMS(tdb_timing, writer->kept)[position];
        tdb_buffer_add_u16(timings, (uint16_t)index_of(writer, timing->config));
        add_double(timings, timing->tflops);
    }
}

static void add_list(table_writer *writer, const tdb_list *list, const tdb_list *other_list) {
    for (uint32_t entry = 0; entry < list->length; entry++) {
        const uint32_t config = list->configs[entry];
        add_text(writer, list->texts[entry]);
        if (config != TDB_NO_NAME && writer->indices[config] == 0) {
            writer->indices[config] = entry + 1;
            writer->always_kept[config] = true;
        }
    }
    for (uint32_t entry = 0; entry < other_list->length; entry++) {
        if (other_list->configs[entry] != TDB_NO_NAME) {
            writer->always_kept[other_list->configs[entry]] = true;
        }
    }
}

static tdb_status add_predictor(table_writer *writer, tdb_error *error) {
    tdb_examples examples;
    TDB_TRY(tdb_examples_prepare(writer->matrix, &writer->arena, &examples, error));
    uint32_t indices[TDB_MAX_POOL];
    for (size_t config = 0; config < examples.pool.count; config++) {
        indices[config] = index_of(writer, examples.configs[config]);
        writer->always_kept[examples.configs[config]] = true;
    }
    TDB_TRY(tdb_buffer_status(&writer->configs, error));
    tdb_trained trained = {0};
    const tdb_status status = tdb_train(writer->trainer, &examples, indices, &trained, error);
    tdb_write_model(&trained.model, writer->columns.operation, &writer->parts[MODEL].contents);
    writer->parts[PREDICTOR].contents = trained.forest;
    writer->parts[NETWORKS].contents = trained.networks;
    return status;
}

static tdb_status write_parts(table_writer *writer, const tdb_list *list,
                              const tdb_list *other_list, tdb_error *error) {
    const tdb_matrix *matrix = writer->matrix;
    writer->indices = TDB_NEW(&writer->arena, uint32_t, matrix->config_count);
    writer->always_kept = TDB_NEW(&writer->arena, bool, matrix->config_count);
    if (writer->indices == NULL || writer->always_kept == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    add_list(writer, list, other_list);
    TDB_TRY(add_predictor(writer, error));
    tdb_buffer *problems = &writer->parts[PROBLEMS].contents;
    tdb_write_columns(&writer->columns, &writer->parts[COLUMNS].contents);
    tdb_buffer_add_u32(problems, (uint32_t)tdb_stored_value_count(&writer->columns));
    tdb_buffer_add_u32(problems, list->length);
    add_double(problems, writer->threshold);
    for (size_t number = 0; number < matrix->count; number++) {
        add_problem(writer, &matrix->samples[number]);
    }
    return writer->configs.failed || writer->kept.failed ? TDB_FAIL_MEMORY(error) : TDB_OK;
}

tdb_status tdb_store_measured_table(const tdb_group *group, const tdb_list *list,
                                    const tdb_list *other_list, double threshold,
                                    const tdb_trainer *trainer, tdb_builder *builder,
                                    tdb_error *error) {
    table_writer writer = {.matrix = &group->matrix,
                           .trainer = trainer,
                           .threshold = threshold,
                           .columns = tdb_choose_columns(&group->matrix),
                           .parts = {{.tag = TDB_PART_PROBLEMS},
                                     {.tag = TDB_PART_TIMINGS},
                                     {.tag = TDB_PART_PREDICTOR},
                                     {.tag = TDB_PART_COLUMNS},
                                     {.tag = TDB_PART_MODEL},
                                     {.tag = TDB_PART_NETWORKS}}};
    tdb_status status = write_parts(&writer, list, other_list, error);
    if (status == TDB_OK) {
        tdb_table_draft draft = {group->info, TDB_ITEMS(tdb_text, writer.configs), writer.parts,
                                 .part_count = writer.parts[NETWORKS].contents.size > 0 ? PART_COUNT
                                                                                        : NETWORKS};
        draft.info.config_count = (uint32_t)TDB_ITEM_COUNT(tdb_text, writer.configs);
        status = tdb_builder_add(builder, &draft, error);
    }
    for (size_t part = 0; part < PART_COUNT; part++) {
        tdb_buffer_free(&writer.parts[part].contents);
    }
    tdb_buffer_free(&writer.configs);
    tdb_buffer_free(&writer.kept);
    tdb_arena_free(&writer.arena);
    return status;
}
