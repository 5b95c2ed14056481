/* Writes the headers and rows of a results file. */
#include "generate/debug_writer.h"

#include "model/problem.h"
#include "support/escape.h"
#include "workloads/draft.h"
#include "workloads/short_form.h"
#include "workloads/values.h"

#define DEVICE "Chip numCU numChiplets"
#define CONV_SIZES "N C H W K Y X DilationH DilationW StrideH StrideW PaddingH PaddingW"
#define PRIMITIVE "DataType Operation " DEVICE " Length"
#define CONV_EXTRAS "OutDataType Groups PaddingBottom PaddingRight"
#define MEASUREMENT "Status Round Verified MedianNs Spread Samples"
#define ORIGIN "Kernel KernelHash Backend Product Toolchain Parameters Note"

/* Upstream's columns, in its order. Any other operation gets its own fields' names. */
static const char *const released_headers[TDB_OPERATION_COUNT] = {
    [TDB_GEMM] = "DataType OutDataType " DEVICE " TransA TransB G M K N PerfConfig LDSBankConflict "
                 "TFlops " MEASUREMENT " TransO ScaledGemm TransScaleA TransScaleB " ORIGIN,
    [TDB_CONV] = "Direction DataType " DEVICE " FilterLayout InputLayout OutputLayout " CONV_SIZES
                 " PerfConfig LDSBankConflict TFlops " MEASUREMENT " " CONV_EXTRAS " " ORIGIN,
    [TDB_ATTENTION] =
        "DataType " DEVICE " TransQ TransK TransV TransO Causal ReturnLSE SplitKV WithAttnScale "
        "WithAttnBias G SeqLenQ SeqLenK NumHeadsQ NumHeadsKV HeadDimQK HeadDimV PerfConfig "
        "TFlops " MEASUREMENT " OutDataType SlidingWindowLookBack TransBias " ORIGIN,
    [TDB_GEMM_GEMM] = "DataType " DEVICE " TransA TransB TransC TransO G M K N O PerfConfig "
                      "TFlops " MEASUREMENT " OutDataType " ORIGIN,
    [TDB_CONV_GEMM] = "DataType " DEVICE " FilterLayout InputLayout TransC TransO " CONV_SIZES
                      " O PerfConfig TFlops " MEASUREMENT " " CONV_EXTRAS " " ORIGIN,
    [TDB_SCAN] = PRIMITIVE " PerfConfig TFlops " MEASUREMENT " " ORIGIN,
    [TDB_PRIMITIVE] =
        PRIMITIVE " Channels ActiveChannels PerfConfig TFlops " MEASUREMENT " " ORIGIN,
};

const char *tdb_run_status_name(tdb_run_status status) {
    static const char *const names[TDB_RAN_COUNT] = {"ok",    "invalid", "compile_error",
                                                     "wrong", "crashed", "timeout"};
    return names[status];
}

tdb_run_status tdb_run_status_parse(tdb_text name) {
    tdb_run_status status = TDB_RAN_OK;
    while (status < TDB_RAN_COUNT && !tdb_text_names(name, tdb_run_status_name(status))) {
        status++;
    }
    return status;
}

tdb_status tdb_debug_check_config(tdb_text config, tdb_error *error) {
    tdb_buffer shown = {0};
    tdb_escape_terminal(&shown, config);
    const bool plain = tdb_text_equal(tdb_buffer_text(&shown), tdb_text_trim(config));
    tdb_buffer_free(&shown);
    if (!plain || config.length == 0 || config.length >= TDB_CONFIG_SIZE ||
        config.start[0] == '"') {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "a config must be 1 to %d bytes of UTF-8 with no tab or control character, "
                        "and must not start with a quote",
                        TDB_CONFIG_SIZE - 1);
    }
    return TDB_OK;
}

static void add_field_names(const tdb_field *fields, size_t first, size_t end, tdb_buffer *names) {
    for (size_t position = first; position < end; position++) {
        tdb_buffer_add_item(names, " ", fields[position].name);
    }
}

static void list_columns(int header, tdb_buffer *names) {
    const tdb_operation operation = (tdb_operation)(header / 2);
    const tdb_operation_info *info = tdb_operation_describe(operation);
    if (released_headers[operation] != NULL) {
        tdb_buffer_add_string(names, released_headers[operation]);
    } else {
        tdb_buffer_add_string(names, "DataType OutDataType Operation " DEVICE);
        add_field_names(info->fields, 0, info->field_count, names);
        tdb_buffer_add_string(names, " PerfConfig TFlops " MEASUREMENT " " ORIGIN);
    }
    if (header % 2 == 1) {
        add_field_names(info->fields, info->field_count, tdb_named_field_count(info), names);
    }
}

void tdb_debug_write_header(int header, tdb_buffer *out) {
    tdb_buffer columns = {0};
    list_columns(header, &columns);
    for (tdb_text names = tdb_buffer_text(&columns); names.length > 0;) {
        tdb_buffer_add_text(out, tdb_text_take(&names, ' '));
        tdb_buffer_add_letter(out, names.length > 0 ? '\t' : '\n');
    }
    out->failed |= columns.failed;
    tdb_buffer_free(&columns);
}

typedef struct {
    const tdb_provenance *provenance;
    const tdb_problem *problem;
    const char *config;
    uint32_t round;
    const tdb_outcome *outcome;
} row;

/* A leading blank, which readers drop, keeps a spreadsheet from taking the text for a formula. */
static void add_text(const char *text, tdb_buffer *out) {
    text += strspn(text, "\" ");
    if (text[0] != '\0' && strchr("=+-@", text[0]) != NULL) {
        tdb_buffer_add_letter(out, ' ');
    }
    tdb_escape_terminal(out, tdb_text_of(text));
}

static void add_count(uint32_t count, tdb_buffer *out) {
    if (count != 0) {
        tdb_buffer_add_integer(out, count);
    }
}

static bool add_named_text(const row *cells, tdb_text name, tdb_buffer *out) {
    const tdb_provenance *provenance = cells->provenance;
    const char *const texts[][2] = {
        {"Chip", provenance->device.arch},
        {"Operation", tdb_problem_operation_name(cells->problem)},
        {"PerfConfig", cells->config},
        {"Parameters", provenance->parameters != NULL ? provenance->parameters : ""},
        {"LDSBankConflict", ""},
        {"Status", tdb_run_status_name(cells->outcome->status)},
        {"Verified", cells->outcome->verified ? "True" : "False"},
        {"OutDataType", tdb_type_name(tdb_problem_type_out(cells->problem))},
        {"Kernel", provenance->kernel},
        {"KernelHash", provenance->kernel_hash},
        {"Backend", provenance->backend},
        {"Product", provenance->device.product},
        {"Toolchain", provenance->toolchain},
        {"Note", cells->outcome->note},
    };
    for (size_t position = 0; position < TDB_COUNT(texts); position++) {
        if (tdb_text_is(name, texts[position][0])) {
            add_text(texts[position][1], out);
            return true;
        }
    }
    return false;
}

static void add_timing(const row *cells, tdb_text name, tdb_buffer *out) {
    const tdb_outcome *outcome = cells->outcome;
    if (outcome->status != TDB_RAN_OK) {
        return;
    }
    if (tdb_text_is(name, "TFlops")) {
        tdb_buffer_format(out, "%.6g", tdb_problem_tflops(cells->problem, outcome->median_ns));
    } else if (tdb_text_is(name, "MedianNs")) {
        tdb_buffer_format(out, "%.12g", outcome->median_ns);
    } else if (tdb_text_is(name, "Samples")) {
        add_count(outcome->samples, out);
    } else if (outcome->samples > 1) {
        tdb_buffer_add_fixed(out, outcome->spread, 3);
    }
}

static void add_cell(const row *cells, tdb_text name, tdb_buffer *out) {
    const tdb_problem *problem = cells->problem;
    if (tdb_text_names(name, "TFlops MedianNs Spread Samples")) {
        add_timing(cells, name, out);
    } else if (tdb_text_is(name, "Round")) {
        add_count(cells->round, out);
    } else if (tdb_text_is(name, "numCU")) {
        add_count(cells->provenance->device.cus, out);
    } else if (tdb_text_is(name, "numChiplets")) {
        add_count(cells->provenance->device.chiplets, out);
    } else if (tdb_text_is(name, "DataType")) {
        tdb_short_form_write_types(problem, out);
    } else if (!add_named_text(cells, name, out)) {
        const size_t slot = tdb_slot_find(problem->operation, name);
        const tdb_operation_info *info = tdb_operation_describe(problem->operation);
        const int64_t value = tdb_field_get(problem, &info->fields[slot]);
        if (value != 0 || !tdb_is_option(info, slot)) {
            tdb_value_format_for_rocmlir(&info->fields[slot], value, out);
        }
    }
}

void tdb_debug_write_row(const tdb_provenance *provenance, const tdb_problem *problem,
                         const char *config, uint32_t round, const tdb_outcome *outcome,
                         tdb_buffer *out) {
    const row cells = {provenance, problem, config, round, outcome};
    tdb_buffer columns = {0};
    list_columns(tdb_debug_header_of(problem), &columns);
    for (tdb_text names = tdb_buffer_text(&columns); names.length > 0;) {
        add_cell(&cells, tdb_text_take(&names, ' '), out);
        tdb_buffer_add_letter(out, names.length > 0 ? '\t' : '\n');
    }
    out->failed |= columns.failed;
    tdb_buffer_free(&columns);
}
