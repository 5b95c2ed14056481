/* Words the step that tells whether an override applies. */
#include "libraries/hipblaslt/tools/override_trail.h"

#include <inttypes.h>

const char *tdb_override_reader(tdb_override_kind kind) {
    static const char *const readers[TDB_OVERRIDE_KIND_COUNT] = {"hipBLASLt", "rocBLAS", "PyTorch"};
    return readers[kind];
}

static void describe_file(const tdb_override_step *met, tdb_buffer *text) {
    static const char *const faults[TDB_FILE_FAULT_COUNT] = {
        [TDB_FILE_IS_OBEYED] = "is for another arch",
        [TDB_LACKS_VERSION_LINE] = "does not start with a version line",
        [TDB_HAS_CARRIAGE_RETURNS] = "has carriage returns",
        [TDB_LACKS_VALIDATORS] = "lacks a validator",
        [TDB_HAS_OLD_LAYOUT] = "has the layout of an older release",
        [TDB_IS_OF_OTHER_BUILD] = "is for another build",
    };
    tdb_buffer_format(text, "%s ignores %s, which %s.", tdb_override_reader(met->header.kind),
                      met->file, faults[met->header.fault]);
}

static void describe_solution(const tdb_override_step *met, tdb_buffer *text) {
    static const char *const endings[] = {
        [TDB_ROW_IS_TAKEN] = "",
        [TDB_ROW_IS_UNKNOWN] = ", which no table of this arch has",
        [TDB_ROW_DOES_NOT_SUIT] = ", which does not suit the problem",
        [TDB_ROW_NEEDS_TABLES] = ", and the sources have no tables of that library for this arch",
        [TDB_ROW_IS_NOT_TENSILES] = ", which stands for no solution of its tables",
    };
    const bool is_tunableop = met->header.kind == TDB_TUNABLEOP_RESULTS;
    tdb_buffer_format(text, "Line %" PRIu32 " of %s names %s's solution %" PRId64 "%s.", met->line,
                      met->file, met->runner == TDB_RUN_BY_ROCBLAS ? "rocBLAS" : "hipBLASLt",
                      met->solution, endings[met->outcome]);
    if (met->outcome == TDB_ROW_IS_UNKNOWN && met->header.kind == TDB_HIPBLASLT_OVERRIDES) {
        tdb_buffer_add_string(text, " It is passed over. Should another arch have it, so is any "
                                    "later row for this problem.");
    } else if (met->outcome != TDB_ROW_IS_TAKEN) {
        tdb_buffer_add_string(text, is_tunableop ? "" : " It is passed over.");
    } else if (is_tunableop) {
        tdb_buffer_format(text, " The call is taken to be PyTorch's, with TunableOp enabled%s.",
                          met->header.is_stamp_unchecked ? " and the file's validators" : "");
    } else if (met->header.is_stamp_unchecked) {
        tdb_buffer_add_string(text, " The file's version line is taken to be the library's; "
                                    "`tunedb verify` tells whether it is.");
    }
}

void tdb_describe_override_step(const tdb_step *step, tdb_buffer *text) {
    const tdb_override_step met = TDB_STEP_DETAILS(tdb_override_step, step);
    if (met.outcome <= TDB_FILE_IS_FOR_OTHER_ARCH) {
        describe_file(&met, text);
    } else if (met.outcome == TDB_NO_ROW_MATCHES) {
        tdb_buffer_format(text, "No row of %s has this problem.", met.file);
    } else if (met.outcome == TDB_ROW_HAS_OTHER_STRIDES) {
        tdb_buffer_format(text,
                          "Line %" PRIu32 " of %s has this problem, but for a call that passes "
                          "other strides. This one is taken to be gemm_ex or a batched form of "
                          "it, unless --typed-call makes it sgemm or the like.",
                          met.line, met.file);
    } else if (met.outcome == TDB_ROW_IS_DEFAULT) {
        tdb_buffer_format(text, "Line %" PRIu32 " of %s leaves this problem to the library.",
                          met.line, met.file);
    } else {
        describe_solution(&met, text);
    }
}
