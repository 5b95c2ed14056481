// Our own declarations for what rocMLIR's .inc files expect. Prints every key and its configs.
#include <cstddef>
#include <cstdint>
#include <cstdio>

using std::size_t;
using StringRef = const char *;

struct List {
    const StringRef *configs;
    size_t count;
};

static void print(const char *key, List list) {
    for (size_t index = 0; index < list.count; index++) {
        std::printf("%s %s\n", key, list.configs[index]);
    }
}

#ifdef SHARDS
struct ProblemRef {
    std::uint64_t hash;
    unsigned offset, count;
};

struct Entry {
    const char *key;
    const StringRef *configs;
    size_t count;
    const unsigned *indices;
    size_t index_count;
    const ProblemRef *problems;
    size_t problem_count;
};

#define QUICK_TUNING_DB_ARRAYS
#include "tables.inc"
#undef QUICK_TUNING_DB_ARRAYS

static const Entry entries[] = {
#define QUICK_TUNING_DB_ENTRIES
#include "tables.inc"
};

int main() {
    for (const Entry &entry : entries) {
        print(entry.key, {entry.configs, entry.count});
    }
}
#else
struct PopulateParams {
#define NonAccel_DECLARATIONS_GEN
#include "tables.inc"
#undef NonAccel_DECLARATIONS_GEN
};

struct PopulateParamsXDL {
#define XDL_DECLARATIONS_GEN
#include "tables.inc"
#undef XDL_DECLARATIONS_GEN
};

struct PopulateParamsWmma {
#define Wmma_DECLARATIONS_GEN
#include "tables.inc"
#undef Wmma_DECLARATIONS_GEN
};

struct PopulateParamsGemmGemm {
#define GemmGemm_DECLARATIONS_GEN
#include "tables.inc"
#undef GemmGemm_DECLARATIONS_GEN
};

#define NonAccel_DEFINITIONS_GEN
#define XDL_DEFINITIONS_GEN
#define Wmma_DEFINITIONS_GEN
#define GemmGemm_DEFINITIONS_GEN
#include "tables.inc"
#undef NonAccel_DEFINITIONS_GEN
#undef XDL_DEFINITIONS_GEN
#undef Wmma_DEFINITIONS_GEN
#undef GemmGemm_DEFINITIONS_GEN

static const struct {
    const char *key;
    List list;
} rows[] = {
#define NonAccel_LOOKUP_TABLE_GEN
#define Accel_LOOKUP_TABLE_GEN
#define GemmGemm_LOOKUP_TABLE_GEN
#include "tables.inc"
};

int main() {
    for (const auto &row : rows) {
        print(row.key, row.list);
    }
}
#endif
