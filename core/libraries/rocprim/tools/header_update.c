/* Decides which of a header's rows and targets must change. */
#include "libraries/rocprim/tools/header_update.h"

#include "libraries/rocprim/tools/buckets.h"
#include "libraries/rocprim/tools/row_edits.h"

typedef struct {
    tdb_header_style style;
    tdb_edits edits;
    tdb_update_counts *counts;
    bool only_measured;
    const tdb_table *writers[TDB_MAX_HEADER_TARGETS]; /* those that were written in layout B */
    /* The table at hand. */
    const tdb_table *table;
    tdb_target_name name;
    char gpu[64];
} updater;

static tdb_status name_table(updater *state, const tdb_table *table) {
    const tdb_table_info *info = &table->info;
    size_t length = 0;
    for (const char *letter = info->product; *letter != '\0' && length + 1 < sizeof state->gpu;
         letter++) {
        state->gpu[length] = tdb_lower(*letter);
        length += *letter != ' ';
    }
    tdb_text representation = tdb_text_of(info->generation);
    tdb_text generation = tdb_text_take(&representation, ' ');
    tdb_device device;
    if (generation.length == 0 && tdb_device_init(&device, info->arch, NULL, 0, NULL) == TDB_OK) {
        generation = tdb_target_of_device(&device, NULL, true).generation;
    }
    state->table = table;
    state->name =
        tdb_target_named(generation, tdb_text_of(info->arch), (tdb_text){state->gpu, length});
    if (representation.length > 0) {
        state->name.parts[TDB_TARGET_REPRESENTATION] = representation;
    }
    for (size_t part = 0; part < TDB_TARGET_PART_COUNT; part++) {
        if (!tdb_is_identifier(state->name.parts[part])) {
            return TDB_FAIL(state->style.error, TDB_ERROR_INPUT,
                            "%s is for no target that rocPRIM can name", info->name);
        }
    }
    return TDB_OK;
}

/* The header's target for the table; their count when it has none. A table that is from no header
 * with GPUs, and names none, goes to the arch's only target. */
static tdb_status find_target(const updater *state, size_t *found) {
    const tdb_header *header = state->style.header;
    const bool any_gpu = header->layout == 'B' || (state->table->info.product[0] == '\0' &&
                                                   tdb_target_facts_of(state->table).layout < 'C');
    size_t count = 0;
    *found = tdb_header_target_count(header);
    for (size_t position = 0; position < tdb_header_target_count(header); position++) {
        const tdb_target_name *name = &tdb_header_target_at(header, position)->name;
        if (tdb_same_target(name, &state->name)) {
            *found = position;
            return TDB_OK;
        }
        if (any_gpu &&
            tdb_text_equal(name->parts[TDB_TARGET_ARCH], state->name.parts[TDB_TARGET_ARCH])) {
            *found = position;
            count++;
        }
    }
    return count < 2 ? TDB_OK
                     : TDB_FAIL(state->style.error, TDB_ERROR_INPUT,
                                "the header has %zu targets for %s, and %s names no GPU. Give it "
                                "to `tunedb gen` with --gpu",
                                count, state->table->info.arch, state->table->info.name);
}

/* The target's row for a bucket's type, or NULL. */
static const tdb_header_row *find_row(const updater *state, size_t target,
                                      const tdb_bucket *bucket) {
    const tdb_header *header = state->style.header;
    tdb_problem problem = header->problem;
    tdb_bucket_represent(bucket, (tdb_arity)tdb_target_facts_of(state->table).arity, &problem);
    const tdb_header_row *holder = NULL;
    for (size_t position = 0; position < tdb_header_row_count(header); position++) {
        const tdb_header_row *row = tdb_header_row_at(header, position);
        if (row->target == target && memcmp(&row->bucket, bucket, sizeof *bucket) == 0) {
            return row;
        }
        holder = holder == NULL && row->target == target && tdb_bucket_holds(&row->bucket, &problem)
                     ? row
                     : holder;
    }
    return holder;
}

/* A target's last row, or NULL. With the targets' count, the header's last. */
static const tdb_header_row *last_row(const tdb_header *header, size_t target) {
    for (size_t left = tdb_header_row_count(header); left > 0; left--) {
        const tdb_header_row *row = tdb_header_row_at(header, left - 1);
        if (row->target == target || target == tdb_header_target_count(header)) {
            return row;
        }
    }
    return NULL;
}

/* The row with the fewest values, so that a new one has a late parameter only where it needs it. */
static tdb_status write_row(updater *state, uint32_t index, tdb_buffer *out) {
    const tdb_header *header = state->style.header;
    const tdb_header_row *model = tdb_header_row_at(header, 0);
    for (size_t position = 1; position < tdb_header_row_count(header); position++) {
        const tdb_header_row *row = tdb_header_row_at(header, position);
        model = row->value_count < model->value_count ? row : model;
    }
    size_t setting_count = 1;
    const char *config = tdb_table_config(state->table, index);
    for (const char *letter = config; *letter != '\0'; letter++) {
        setting_count += *letter == ',';
    }
    /* Where rows differ in length for another reason, one of the config's length must do. */
    for (size_t position = 0; tdb_late_parameter(state->style.signature) == NULL &&
                              position < tdb_header_row_count(header);
         position++) {
        const tdb_header_row *row = tdb_header_row_at(header, position);
        model =
            row->value_count == setting_count && model->value_count != setting_count ? row : model;
    }
    state->counts->new_rows++;
    const tdb_bucket bucket = tdb_bucket_row_at(state->table, index).bucket;
    return tdb_write_new_row(&state->style, model, &bucket, config,
                             state->name.parts[TDB_TARGET_ARCH], out);
}

static tdb_buffer *insert_after(updater *state, tdb_text piece) {
    return tdb_edits_replace(&state->edits, (tdb_text){piece.start + piece.length, 0});
}

static tdb_status update_rows(updater *state, size_t target) {
    const tdb_header *header = state->style.header;
    const tdb_header_row *last = last_row(header, target);
    last = last == NULL && header->layout == 'B' ? last_row(header, tdb_header_target_count(header))
                                                 : last;
    for (uint32_t index = 0; index < state->table->info.config_count; index++) {
        const tdb_bucket bucket = tdb_bucket_row_at(state->table, index).bucket;
        const tdb_header_row *row = find_row(state, target, &bucket);
        if (row != NULL && state->only_measured &&
            !tdb_bucket_row_at(state->table, index).is_measured) {
            continue;
        }
        bool changed = false;
        if (row == NULL && last == NULL) {
            return TDB_FAIL(state->style.error, TDB_ERROR_INPUT,
                            "the function for %s has no row to add others after",
                            state->table->info.name);
        }
        if (row == NULL) {
            TDB_TRY(write_row(state, index, insert_after(state, last->source)));
        } else if (!tdb_edits_touch(&state->edits, row->source.start)) {
            TDB_TRY(tdb_edit_row(&state->style, row, tdb_table_config(state->table, index),
                                 &state->edits, &changed));
            /* An empty edit marks the row, so that a second bucket in it cannot overwrite the
             * first. */
            tdb_edits_replace(&state->edits, (tdb_text){row->source.start, 0});
        }
        state->counts->changed_rows += changed;
    }
    return TDB_OK;
}

static void write_target_tag(const updater *state, tdb_buffer *out) {
    tdb_buffer_add_string(out, "// TARGET: {");
    for (tdb_target_part part = 0; part < TDB_TARGET_PART_COUNT; part++) {
        tdb_buffer_format(out, "%s'%s': '%.*s'", part > 0 ? ", " : "", tdb_target_part_name(part),
                          TDB_SHOWN(state->name.parts[part]));
    }
    tdb_buffer_format(out, "}%s", state->style.line_end);
}

/* Adds the target's function after the last function that has rows, as a copy of that one. */
static tdb_status add_function(updater *state) {
    const tdb_header *header = state->style.header;
    const tdb_header_row *last = last_row(header, tdb_header_target_count(header));
    const tdb_header_target *model = tdb_header_target_at(header, last->target);
    const tdb_header_row *first = last;
    while (first > tdb_header_row_at(header, 0) && first[-1].target == last->target) {
        first--;
    }
    tdb_buffer *out = insert_after(state, model->source);
    tdb_buffer_format(out, "%s%s", state->style.line_end, state->style.line_end);
    if (header->layout == 'D') {
        write_target_tag(state, out);
    }
    const char *start = model->source.start;
    tdb_write_for_target((tdb_text){start, (size_t)(first->comment.start - start)}, &model->name,
                         &state->name, out);
    for (uint32_t index = 0; index < state->table->info.config_count; index++) {
        TDB_TRY(write_row(state, index, out));
    }
    tdb_buffer_add_text(out, tdb_text_from(model->source, (size_t)(last->source.start - start) +
                                                              last->source.length));
    return TDB_OK;
}

/* Adds the target to the end of the list, before the entry for unknown targets. */
static void add_to_list(updater *state) {
    const tdb_header *header = state->style.header;
    const tdb_header_target *last = NULL;
    for (size_t position = 0; position < tdb_header_target_count(header); position++) {
        const tdb_header_target *target = tdb_header_target_at(header, position);
        if (target->order != TDB_NOT_LISTED &&
            (last == NULL || tdb_target_is_unknown(&last->name) ||
             (target->order > last->order && !tdb_target_is_unknown(&target->name)))) {
            last = target;
        }
    }
    if (last != NULL) {
        tdb_buffer *out = insert_after(state, last->listing);
        tdb_buffer_add_letter(out, ',');
        tdb_break_line_as(&state->style, last->listing.start, out);
        tdb_write_for_target(last->listing, &(tdb_target_name){.source = last->listing},
                             &state->name, out);
    }
}

static tdb_status apply_table(updater *state, const tdb_table *table) {
    const tdb_header *header = state->style.header;
    size_t target = 0;
    TDB_TRY(name_table(state, table));
    TDB_TRY(find_target(state, &target));
    const bool is_new = target == tdb_header_target_count(header);
    for (size_t other = 0; header->layout == 'B' && other < TDB_MAX_HEADER_TARGETS; other++) {
        if (state->writers[other] == NULL) {
            state->writers[other] = table;
            break;
        }
        if (tdb_same(state->writers[other]->info.arch, table->info.arch)) {
            return TDB_FAIL(state->style.error, TDB_ERROR_INPUT,
                            "layout B has one set of rows for %s, but both %s and %s are for it",
                            table->info.arch, state->writers[other]->info.name, table->info.name);
        }
    }
    state->counts->new_targets += is_new;
    if (!is_new || header->layout == 'B') {
        return update_rows(state, target);
    }
    state->counts->generic_target =
        table->info.product[0] == '\0' ? table->info.name : state->counts->generic_target;
    add_to_list(state);
    return add_function(state);
}

static const char *line_end_of(tdb_text text) {
    if (tdb_text_contains(text, "\r\n")) {
        return "\r\n";
    }
    return tdb_text_contains(text, "\n") ? "\n" : "\r";
}

tdb_status tdb_update_header(const tdb_header *header, const tdb_algorithm *algorithm,
                             bool only_measured, tdb_buffer *out, tdb_update_counts *counts,
                             tdb_error *error) {
    if (tdb_header_row_count(header) == 0) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the header has no row that new ones could be modelled on");
    }
    updater state = {{header, tdb_signature_of(algorithm->name), line_end_of(header->text), error},
                     .counts = counts,
                     .only_measured = only_measured};
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < algorithm->count; position++) {
        const tdb_table *table = algorithm->targets[position].table;
        /* In layouts C and D, the unknown target only forwards. */
        if (table->info.config_count > 0 &&
            (table != algorithm->unknown || header->layout == 'B')) {
            status = apply_table(&state, table);
        }
    }
    if (status == TDB_OK) {
        tdb_edits_apply(&state.edits, header->text, out);
    }
    tdb_edits_free(&state.edits);
    return status == TDB_OK ? tdb_buffer_status(out, error) : status;
}
