/* The registry of the libraries' tools: NAME stands for tdb_NAME_tools. */
#include "libraries/library_tools.h"

#include "libraries/registry.h"

#define LIBRARIES(EACH)                                                                            \
    EACH(rocmlir)                                                                                  \
    EACH(hipblaslt)                                                                                \
    EACH(rocprim)                                                                                  \
    EACH(aiter)                                                                                    \
    EACH(vllm)                                                                                     \
    EACH(sglang)                                                                                   \
    EACH(miopen)                                                                                   \
    EACH(custom)

#define DECLARE(name) extern const tdb_library_tools tdb_##name##_tools;
LIBRARIES(DECLARE)

#define LIST(name) &tdb_##name##_tools,
static const tdb_library_tools *const libraries[] = {LIBRARIES(LIST)};

/* The shared libraries that are installed with tables of those. */
extern const tdb_installable tdb_hipblaslt_installable;
extern const tdb_installable tdb_rocblas_installable;
static const tdb_installable *const installables[] = {&tdb_hipblaslt_installable,
                                                      &tdb_rocblas_installable};

size_t tdb_installable_count(void) {
    return TDB_COUNT(installables);
}

const tdb_installable *tdb_installable_at(size_t position) {
    return position < TDB_COUNT(installables) ? installables[position] : NULL;
}

const tdb_installable *tdb_installable_find(const char *name) {
    for (size_t position = 0; name != NULL && position < TDB_COUNT(installables); position++) {
        if (tdb_text_names(tdb_text_of(name), installables[position]->name)) {
            return installables[position];
        }
    }
    return NULL;
}

const tdb_library_tools *tdb_tools_at(size_t position) {
    return position < TDB_COUNT(libraries) ? libraries[position] : NULL;
}

const tdb_library_tools *tdb_tools_find(const char *name) {
    for (size_t position = 0; position < TDB_COUNT(libraries); position++) {
        if (tdb_text_names(tdb_text_of(name), libraries[position]->name)) {
            return libraries[position];
        }
    }
    return NULL;
}

const tdb_library_tools *tdb_tools_owning(const char *config) {
    const tdb_library_tools *fallback = NULL;
    for (size_t position = 0; position < TDB_COUNT(libraries); position++) {
        const tdb_tuning_tools *tuning = &libraries[position]->tuning;
        if (config != NULL && tuning->owns_config != NULL && tuning->owns_config(config)) {
            return libraries[position];
        }
        fallback = tuning->owns_other_configs ? libraries[position] : fallback;
    }
    return fallback;
}

bool tdb_tools_take(const tdb_library_tools *tools, tdb_operation operation) {
    return tdb_library_takes(tdb_library_find(tools->name), operation);
}

const char *tdb_step_describe(const tdb_answer *answer, const tdb_step *step, char *text,
                              size_t capacity) {
    tdb_buffer sentence = {0};
    const char *kind = tdb_tools_find(answer->library)->explaining.describe_step(step, &sentence);
    tdb_text_copy(tdb_buffer_text(&sentence), text, capacity);
    tdb_buffer_free(&sentence);
    return kind;
}

const tdb_library_tools *tdb_revising_tools(void) {
    size_t position = 0;
    while (tdb_tools_at(position)->tuning.rows.revise == NULL) {
        position++;
    }
    return tdb_tools_at(position);
}
