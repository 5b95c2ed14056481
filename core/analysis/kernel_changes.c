/* Compares kernels by their stored parameters, or by the fields that their configs show. */
#include "analysis/kernel_changes.h"

#include <inttypes.h>

#include "libraries/kernel_parameters.h"
#include "support/hash.h"

static bool identify_pick(const tdb_answer *answer, uint64_t *identity) {
    *identity = 0;
    return answer->table != NULL && answer->pick_index >= 0 &&
           tdb_kernel_identity(tdb_table_of(answer->table), (uint32_t)answer->pick_index, identity);
}

static uint64_t hash_fields(const tdb_config_view *view) {
    uint64_t hash = 0;
    for (size_t position = 0; position < view->field_count; position++) {
        const tdb_config_field *field = &view->fields[position];
        hash += tdb_hash_pair(tdb_hash(field->name, strlen(field->name)), (uint64_t)field->value);
    }
    return hash;
}

static bool show_same_fields(const tdb_config_view *before, const tdb_config_view *after) {
    return before->field_count == after->field_count && hash_fields(before) == hash_fields(after);
}

bool tdb_pick_same_kernel(const tdb_inquiry *before, const tdb_inquiry *after) {
    uint64_t identities[2];
    if (identify_pick(&before->answer, &identities[0]) &&
        identify_pick(&after->answer, &identities[1])) {
        return identities[0] == identities[1];
    }
    const bool has_same_name = tdb_same(before->answer.pick, after->answer.pick);
    if (before->answer.pick[0] == '\0' || after->answer.pick[0] == '\0') {
        return has_same_name;
    }
    const tdb_explaining_tools *tools = &before->tools->explaining;
    if (has_same_name ? tools->describe_entry == NULL : !tools->fields_say_all) {
        return has_same_name;
    }
    tdb_config_view views[2];
    tdb_inquiry_view_pick(before, &views[0]);
    tdb_inquiry_view_pick(after, &views[1]);
    return show_same_fields(&views[0], &views[1]) && (has_same_name || views[0].field_count > 0);
}

bool tdb_list_same_kernel(const tdb_inquiry *before, const tdb_inquiry *after, size_t rank) {
    const bool has_same_name =
        tdb_same(before->answer.candidates[rank].config, after->answer.candidates[rank].config);
    if (has_same_name || !before->tools->explaining.fields_say_all) {
        return has_same_name;
    }
    tdb_config_view views[2];
    tdb_inquiry_view_candidate(before, rank, &views[0]);
    tdb_inquiry_view_candidate(after, rank, &views[1]);
    return views[0].field_count > 0 && show_same_fields(&views[0], &views[1]);
}

static uint64_t mark_pick(const tdb_inquiry *inquiry) {
    uint64_t identity = 0;
    tdb_config_view view;
    identify_pick(&inquiry->answer, &identity);
    tdb_inquiry_view_pick(inquiry, &view);
    return tdb_hash_pair(identity, hash_fields(&view));
}

uint64_t tdb_mark_of_picks(const tdb_inquiry *before, const tdb_inquiry *after) {
    return tdb_hash_pair(mark_pick(before), mark_pick(after));
}

static void write_settings(const tdb_inquiry *inquiry, bool are_stored, tdb_buffer *out) {
    if (are_stored) {
        tdb_write_kernel_settings(tdb_table_of(inquiry->answer.table),
                                  (uint32_t)inquiry->answer.pick_index, out);
        return;
    }
    tdb_config_view view;
    tdb_inquiry_view_pick(inquiry, &view);
    for (size_t position = 0; position < view.field_count; position++) {
        tdb_buffer_format(out, "%s=%" PRId64 "\n", view.fields[position].name,
                          view.fields[position].value);
    }
}

static bool find_value(tdb_text settings, tdb_text name, tdb_text *value) {
    while (settings.length > 0) {
        *value = tdb_text_take(&settings, '\n');
        if (tdb_text_equal(tdb_text_take(value, '='), name)) {
            return true;
        }
    }
    *value = tdb_text_of("");
    return false;
}

static void write_differences(tdb_text before, tdb_text after, tdb_buffer *out) {
    tdb_text other;
    for (tdb_text rest = before; rest.length > 0;) {
        tdb_text value = tdb_text_take(&rest, '\n');
        const tdb_text name = tdb_text_take(&value, '=');
        if (!find_value(after, name, &other) || !tdb_text_equal(value, other)) {
            tdb_buffer_format(out, "%.*s\t%.*s\t%.*s\n", TDB_SHOWN(name), TDB_SHOWN(value),
                              TDB_SHOWN(other));
        }
    }
    for (tdb_text rest = after; rest.length > 0;) {
        tdb_text value = tdb_text_take(&rest, '\n');
        const tdb_text name = tdb_text_take(&value, '=');
        if (!find_value(before, name, &other)) {
            tdb_buffer_format(out, "%.*s\t\t%.*s\n", TDB_SHOWN(name), TDB_SHOWN(value));
        }
    }
}

void tdb_write_changed_parameters(const tdb_inquiry *before, const tdb_inquiry *after,
                                  tdb_buffer *out) {
    uint64_t unwanted = 0;
    const bool are_stored =
        identify_pick(&before->answer, &unwanted) && identify_pick(&after->answer, &unwanted);
    tdb_buffer settings[2] = {0};
    write_settings(before, are_stored, &settings[0]);
    write_settings(after, are_stored, &settings[1]);
    if (settings[0].size > 0 && settings[1].size > 0) {
        write_differences(tdb_buffer_text(&settings[0]), tdb_buffer_text(&settings[1]), out);
    }
    out->failed |= settings[0].failed || settings[1].failed;
    tdb_buffer_free(&settings[0]);
    tdb_buffer_free(&settings[1]);
}
