/* Puts a question to hipBLASLt's heuristic call, through its C API. */
#include <stdlib.h>

#include "ask/blas.h"
#include "blas/hipblaslt_abi.h"
#include "blas/lt_call.h"
#include "runtime/vendor.h"

/* Room for a std::string, which starts with its letters' address in both of libstdc++'s ABIs. */
typedef struct {
    char *letters;
    size_t length;
    char short_letters[16];
} cpp_string;

static struct {
    cpp_string (*name_solution)(void *handle, tdb_lt_result *result);
    bool owns_names; /* the newer ABI's strings are not shared, and so can be freed */
} api;

static tdb_status bind(void *library, tdb_error *error) {
    TDB_TRY(tdb_lt_bind(&tdb_hipblaslt_dialect, library, error));
    /* Only the C++ API names a solution. Without it, replies have indices alone. */
    api.owns_names =
        tdb_bind(library,
                 "_ZN13hipblaslt_ext23getSolutionNameFromAlgoB5cxx11EPvR22_hipblasLtMatmulAlgo_t",
                 &api.name_solution, NULL) == TDB_OK;
    if (!api.owns_names) {
        tdb_bind(library, "_ZN13hipblaslt_ext23getSolutionNameFromAlgoEPvR22_hipblasLtMatmulAlgo_t",
                 &api.name_solution, NULL);
    }
    return TDB_OK;
}

static void write_solution(void *handle, tdb_lt_result *result, tdb_buffer *reply) {
    int32_t index = 0;
    memcpy(&index, result->algorithm, sizeof index);
    tdb_buffer_format(reply, "\t%d ", (int)index);
    if (api.name_solution == NULL) {
        return;
    }
    const cpp_string name = api.name_solution(handle, result);
    const bool is_short = api.owns_names && name.length < sizeof name.short_letters;
    const bool is_inside = is_short && name.letters == name.short_letters;
    tdb_buffer_add_string(reply, is_inside ? name.short_letters : name.letters);
    if (api.owns_names && !is_short) {
        free(name.letters);
    }
}

static tdb_status choose(const tdb_lt_call *call, uint32_t top, tdb_buffer *reply,
                         tdb_error *error) {
    tdb_lt_result *results = calloc(top, sizeof *results);
    if (results == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    int count = 0;
    const tdb_status status = tdb_lt_choose(call, (int)top, results, &count, error);
    tdb_buffer_add_string(reply, count > 0 ? "solutions" : "none");
    for (int position = 0; status == TDB_OK && position < count; position++) {
        write_solution(call->handle, &results[position], reply);
    }
    free(results);
    return status;
}

static tdb_status ask(const tdb_blas_question *question, const tdb_device *device,
                      tdb_buffer *reply, tdb_error *error) {
    /* The heuristic reads no tensor. */
    static const tdb_blas_tensors tensors = {&api, &api, &api, &api, &api, &api};
    tdb_lt_call call;
    tdb_status status = tdb_lt_open(&call, &question->request, device, &tensors, error);
    status = status == TDB_OK ? choose(&call, question->top, reply, error) : status;
    tdb_lt_close(&call);
    return status;
}

const tdb_blas_library tdb_hipblaslt_api = {
    .name = "hipblaslt",
    .tables_variable = "HIPBLASLT_TENSILE_LIBPATH",
    .bind = bind,
    .ask = ask,
};
