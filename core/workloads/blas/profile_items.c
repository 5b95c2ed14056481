/* The items of the profiles that hipBLASLt and rocBLAS print at exit. */
#include "workloads/blas/call.h"
#include "workloads/dialect.h"

static tdb_text unquote(tdb_text value) {
    value = tdb_text_trim(value);
    /* In a JSON string a quote has a backslash before it. */
    while (value.length > 0 && strchr("\\'\"", value.start[0]) != NULL) {
        value = tdb_text_from(value, 1);
    }
    while (value.length > 0 && strchr("\\'\"", value.start[value.length - 1]) != NULL) {
        value.length--;
    }
    return value;
}

static tdb_status read_count(tdb_blas_call *call, tdb_text value) {
    const bool is_count = tdb_text_to_unsigned(value, 10, &call->calls) && call->calls >= 1 &&
                          call->calls <= (uint64_t)TDB_MAX_SIZE;
    return is_count ? TDB_OK
                    : TDB_FAIL(call->sink->error, TDB_ERROR_INPUT,
                               "call_count must be a whole number from 1 to 2^40, not '%.*s'",
                               TDB_SHOWN(value));
}

static tdb_status read_member(tdb_blas_call *call, tdb_text member) {
    const tdb_text key = unquote(tdb_text_take(&member, ':'));
    const tdb_text value = unquote(member);
    if (tdb_text_names(key, "rocblas_function")) {
        tdb_blas_call_name(call, value);
        return TDB_OK;
    }
    if (tdb_text_names(key, "call_count")) {
        return read_count(call, value);
    }
    /* A complex number has a comma of its own. */
    if (tdb_text_starts_with(value, "(") || tdb_text_ends_with(key, ")") || key.length == 0) {
        return TDB_OK;
    }
    if (!tdb_is_identifier(key) || tdb_text_contains(value, " ")) {
        return tdb_fail_broken(tdb_is_identifier(key) ? value : key, call->sink->error);
    }
    return value.length > 0 ? tdb_blas_call_set(call, key, value) : TDB_OK;
}

static tdb_status read_item(tdb_text text, tdb_record_sink *sink) {
    tdb_blas_call call;
    tdb_blas_call_init(&call, false, sink);
    call.calls = 1;
    tdb_status status =
        tdb_text_contains(text, "}") ? TDB_OK : tdb_fail_cut("closing brace", sink->error);
    text = tdb_text_from(text, 1);
    tdb_text members = tdb_text_take(&text, '}');
    while (status == TDB_OK && members.length > 0) {
        status = read_member(&call, tdb_text_take(&members, ','));
    }
    return tdb_blas_call_finish(&call, status);
}

static bool locate_item(const tdb_line_search *search, tdb_found_record *found) {
    const tdb_text rest = tdb_text_from(search->line, search->offset);
    found->text = tdb_record_text(rest, 0);
    return tdb_has_word(rest, "function:") &&
           (tdb_has_word(rest, "call_count") || tdb_has_word(rest, "transa") ||
            tdb_has_word(rest, "function: matmul") || tdb_has_word(rest, "rocblas_function"));
}

static tdb_joint join_item(tdb_text record, tdb_text next) {
    const bool goes_on = !tdb_text_contains(record, "}") &&
                         (tdb_text_contains(next, "}") || tdb_text_contains(next, ", "));
    return goes_on ? TDB_JOINED_DIRECTLY : TDB_APART;
}

const tdb_dialect tdb_blas_profile_dialect = {
    .marker = "{",
    .locate = locate_item,
    .is_tried_once = true,
    .join = join_item,
    .read = read_item,
};
