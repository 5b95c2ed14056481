/* A host in memory, and the tables that tests share. */
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>

fixture_state fixture;

const char fixture_shard_with_map[] =
    "#ifdef QUICK_TUNING_DB_ARRAYS\n"
    "static const StringRef kSetCoverGfx942GemmF16[] = {\n"
    "  \"v4:128,128,8,64,64,16,8,1,2,2,0,0,1,1\",\n"
    "  \"v4:64,64,8,32,32,32,8,1,1,2,0,0,1,1\",\n"
    "  \"v4:16,16,8,16,16,16,8,1,2,2,0,0,1,1\",\n"
    "};\n"
    "static const unsigned kIndicesGfx942GemmF16[] = {1, 2, 0};\n"
    "static const ProblemRef kProblemMapGfx942GemmF16[] = {\n"
    "  {0x8bb71834a431cbddULL, 0, 2},\n"
    "  {0xbfd6ccd314ca3040ULL, 2, 1},\n"
    "};\n"
    "#endif\n"
    "#ifdef QUICK_TUNING_DB_ENTRIES\n"
    "{\"gfx942_gemm_f16\", kSetCoverGfx942GemmF16, 3, kIndicesGfx942GemmF16, 3,\n"
    " kProblemMapGfx942GemmF16, 2},\n"
    "#endif\n";

const char fixture_monolith[] =
    "#ifdef NonAccel_DEFINITIONS_GEN\n"
    "const StringRef PopulateParams::initParametersF32GemmGfx1100[] = "
    "{\"v3:64,32,32,8,2,2,1,1,2\"};\n"
    "#endif\n"
    "#ifdef XDL_DEFINITIONS_GEN\n"
    "const StringRef PopulateParamsXDL::initParametersF16GemmGfx942[] = {\n"
    "  \"v4:64,64,8,32,32,32,8,1,1,2,0,0,1,1\"};\n"
    "const StringRef PopulateParamsXDL::initParametersF16GemmGfx908[] = {\n"
    "  \"v4:32,32,8,32,32,32,8,1,1,2,0,0,1,1\"};\n"
    "#endif // XDL_DEFINITIONS_GEN\n"
    "#ifdef NonAccel_LOOKUP_TABLE_GEN\n"
    "{\"gfx1100_gemm_f32\", {PopulateParams::initParametersF32GemmGfx1100, PopulateParams::n}},\n"
    "#endif\n"
    "#ifdef Accel_LOOKUP_TABLE_GEN\n"
    "{\"gfx942_gemm_bf16\", {PopulateParamsXDL::initParametersF16GemmGfx942, "
    "PopulateParamsXDL::n}},\n"
    "{\"gfx942_gemm_f16\", {PopulateParamsXDL::initParametersF16GemmGfx942, "
    "PopulateParamsXDL::n}},\n"
    "{\"gfx908_gemm_f16\", {PopulateParamsXDL::initParametersF16GemmGfx908, "
    "PopulateParamsXDL::n}},\n"
    "#endif\n";

const char fixture_measurements[] =
    "DataType Chip numCU M K N PerfConfig TFlops\n"
    "f16 gfx942 304 1024 1024 1024 v4:64,64,8,32,32,32,8,1,1,2,0,0,1,1 90\n"
    "f16 gfx942 304 1024 1024 1024 v4:32,32,8,32,32,32,8,1,1,2,0,0,1,1 89\n"
    "f16 gfx942 304 8 64 64 v4:32,32,8,32,32,32,8,1,1,2,0,0,1,1 3\n"
    "f16 gfx942 304 8 64 64 v4:16,16,8,16,16,16,8,1,1,2,0,0,1,1 3\n"
    "f16 gfx942 304 16 64 64 v4:16,16,8,16,16,16,8,1,1,2,0,0,1,1 4\n"
    "f16 gfx942 304 16 64 64 v4:64,64,8,32,32,32,8,1,1,2,0,0,1,1 4\n"
    "f16 gfx942 304 32 64 64 v4:16,16,8,16,16,16,8,1,1,2,0,0,1,1 5\n"
    "f16 gfx942 304 32 64 64 v4:32,32,8,32,32,32,8,1,1,2,0,0,1,1 5\n"
    "f16 gfx942 304 64 64 64 v4:16,16,8,16,16,16,8,1,1,2,0,0,1,1 6\n"
    "f16 gfx942 304 64 64 64 v4:64,64,8,32,32,32,8,1,1,2,0,0,1,1 6\n"
    "f16 gfx942 304 512 64 64 v4:64,64,8,32,32,32,8,1,1,2,0,0,1,1 20\n"
    "f16 gfx942 304 512 64 64 v4:32,32,8,32,32,32,8,1,1,2,0,0,1,1 20\n"
    "f16 gfx908 120 8 8 8 tile_m=16,tile_n=16 1\n";

static size_t position_of(const char *path) {
    size_t position = 0;
    while (position < fixture.file_count && !tdb_same(fixture.files[position].path, path)) {
        position++;
    }
    return position;
}

void fixture_put(const char *path, tdb_text contents) {
    const size_t position = position_of(path);
    fixture.file_count += position == fixture.file_count;
    tdb_text_copy(tdb_text_of(path), fixture.files[position].path, sizeof fixture.files[0].path);
    fixture.files[position].contents = contents;
}

static tdb_path_kind inspect(void *context, const char *path) {
    (void)context;
    return position_of(path) < fixture.file_count ? TDB_PATH_FILE : TDB_PATH_MISSING;
}

static tdb_status count_call(tdb_error *error) {
    return ++fixture.call_count == fixture.failing_call
               ? TDB_FAIL(error, TDB_ERROR_IO, "input/output error")
               : TDB_OK;
}

static tdb_status map(void *context, const char *path, const void **bytes, size_t *size,
                      tdb_error *error) {
    TDB_TRY(count_call(error));
    if (inspect(context, path) == TDB_PATH_MISSING) {
        return TDB_FAIL(error, TDB_ERROR_IO, "no such file");
    }
    *bytes = fixture.files[position_of(path)].contents.start;
    *size = fixture.files[position_of(path)].contents.length;
    return TDB_OK;
}

static void unmap(void *context, const void *bytes, size_t size) {
    (void)context;
    (void)bytes;
    (void)size;
}

static tdb_status stream(void *context, const char *path, tdb_chunk_visitor visit, void *state,
                         tdb_error *error) {
    const void *bytes = NULL;
    size_t size = 0;
    TDB_TRY(map(context, path, &bytes, &size, error));
    const size_t step = fixture.chunk_size != 0 ? fixture.chunk_size : size;
    for (size_t offset = 0; offset < size; offset += step) {
        TDB_TRY(visit(state, (const char *)bytes + offset,
                      size - offset < step ? size - offset : step));
    }
    return TDB_OK;
}

static tdb_status save(void *context, const char *path, const void *bytes, size_t size,
                       tdb_error *error) {
    (void)context;
    TDB_TRY(count_call(error));
    if (!tdb_text_copy((tdb_text){bytes, size}, fixture.saved, sizeof fixture.saved)) {
        return TDB_FAIL(error, TDB_ERROR_IO, "no room for %s", path);
    }
    fixture.saved_size = size;
    return TDB_OK;
}

static tdb_status print(void *context, tdb_stream kind, const char *bytes, size_t size,
                        tdb_error *error) {
    (void)context;
    TDB_TRY(kind == TDB_OUTPUT ? count_call(error) : TDB_OK);
    char *text = kind == TDB_OUTPUT ? fixture.output : fixture.messages;
    const size_t length = strlen(text);
    return tdb_text_copy((tdb_text){bytes, size}, text + length, FIXTURE_TEXT_SIZE - length)
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_IO, "no room to print");
}

static const char *environment(void *context, const char *name) {
    (void)context;
    (void)name;
    return NULL;
}

const tdb_host fixture_host = {.inspect = inspect,
                               .map = map,
                               .unmap = unmap,
                               .stream = stream,
                               .save = save,
                               .print = print,
                               .environment = environment};

int fixture_run_arguments(const char *const *arguments, size_t count, tdb_error *error) {
    fixture.output[0] = '\0';
    fixture.messages[0] = '\0';
    fixture.saved_size = 0;
    return tdb_run(&fixture_host, NULL, arguments, count, error);
}

int fixture_run(const char *command_line, tdb_error *error) {
    char storage[1024];
    const char *arguments[32];
    size_t count = 0;
    tdb_text_copy(tdb_text_of(command_line), storage, sizeof storage);
    for (char *argument = strtok(storage, "|"); argument != NULL; argument = strtok(NULL, "|")) {
        arguments[count++] = argument;
    }
    return fixture_run_arguments(arguments, count, error);
}

void fixture_add_shard(tdb_buffer *text, const char *key, const char *configs) {
    const size_t name = text->size;
    size_t count = 0;
    tdb_buffer_format(
        text, "#ifdef QUICK_TUNING_DB_ARRAYS\nstatic const StringRef kSetCover%zu[] = {", name);
    for (tdb_text rest = tdb_text_of(configs); rest.length > 0; count++) {
        const tdb_text config = tdb_text_take(&rest, ' ');
        tdb_buffer_format(text, "\"%.*s\",", (int)config.length, config.start);
    }
    tdb_buffer_format(text,
                      "};\n#endif\n#ifdef QUICK_TUNING_DB_ENTRIES\n"
                      "{\"%s\", kSetCover%zu, %zu, nullptr, 0, nullptr, 0},\n#endif\n",
                      key, name, count);
}

static tdb_db *database;
static void *database_bytes;
static size_t database_size;

const tdb_db *fixture_load(const char *contents, tdb_error *error) {
    tdb_close(database);
    free(database_bytes);
    database = NULL;
    const char *path = "tables.inc";
    fixture_put(path, tdb_text_of(contents));
    fixture.messages[0] = '\0';
    if (tdb_import(&fixture_host, &path, 1, &database_bytes, &database_size, error) == TDB_OK) {
        tdb_open(database_bytes, database_size, &database, error);
    }
    return database;
}

const tdb_db *fixture_load_shard(const char *key, const char *configs) {
    tdb_buffer text = {0};
    fixture_add_shard(&text, key, configs);
    const tdb_db *db = fixture_load(text.bytes, NULL);
    tdb_buffer_free(&text);
    return db;
}

tdb_text fixture_database_bytes(void) {
    return (tdb_text){database_bytes, database_size};
}

const tdb_answer *fixture_pick(const tdb_db *db, const char *arch, const char *problem,
                               tdb_query query) {
    static tdb_device device;
    static tdb_problem parsed;
    static tdb_candidate candidates[256];
    static tdb_step steps[256];
    static tdb_answer answer = {
        .candidates = candidates, .candidate_capacity = 256, .steps = steps, .step_capacity = 256};
    tdb_error error;
    query.device = &device;
    query.problem = &parsed;
    if (tdb_device_init(&device, arch, NULL, 0, &error) != TDB_OK ||
        tdb_problem_parse(problem, &parsed, &error) != TDB_OK ||
        tdb_pick(db, &query, &answer, &error) != TDB_OK) {
        fprintf(stderr, "%s on %s: %s\n", problem, arch, error.message);
        abort();
    }
    return &answer;
}

const char *fixture_trail(const tdb_answer *answer) {
    static char trail[FIXTURE_TEXT_SIZE];
    size_t length = 0;
    trail[0] = '\0';
    for (size_t position = 0; position < answer->step_count && position < answer->step_capacity;
         position++) {
        char text[1024];
        const char *kind = tdb_step_describe(answer, &answer->steps[position], text, sizeof text);
        length += (size_t)snprintf(trail + length, sizeof trail - length, "%s: %s\n", kind, text);
    }
    return trail;
}

#define LOGIC_FILE(kind, rows)                                                                     \
    "MinimumRequiredVersion: 5.0.0\nArchitectureName: gfx942\nUseKdTree: true\n"                   \
    "ProblemType: {DataType: 4, HighPrecisionAccumulate: true, TransposeB: false, UseBias: 1}\n"   \
    "DefaultSolution: {MacroTile0: 64, MacroTile1: 64, DepthU: 8}\n"                               \
    "Solutions: [{AssertSizeLessThan: {0: 999}}, {SolutionIndex: 5, GlobalSplitU: 2}]\n"           \
    "ExactLogic: " rows "\nLibraryType: " kind "\n"

const char *const fixture_logic_files[3] = {
    LOGIC_FILE("GridBased",
               "[[[2048, 2048, 1, 8], [0, 1]], [[64, 64, 2, 8], [1, 1]], [[64, 9, 1, 8], [1, 1]]]"),
    LOGIC_FILE("Range", "[[[1, -1, 1, -1, 1, 1, 1, -1], [1, 0.0]]]"),
    LOGIC_FILE("Euclidean", "[[[1024, 1024, 1, 1024], [0, 2.5]], [[8, 8, 1, 8], [1, 1]]]"),
};
