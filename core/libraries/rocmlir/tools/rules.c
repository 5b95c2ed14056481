/* The names and words of the validity rules. */
#include "libraries/rocmlir/tools/rules.h"

static const struct {
    const char *name;
    const char *text;
} rules[TDB_RULE_COUNT] = {
    [TDB_RULE_VALID] = {"valid", "it is valid"},
    [TDB_RULE_UNKNOWN_VERSION] = {"unknown-version",
                                  "it is of an unknown version, so it is not validated"},
    [TDB_RULE_MALFORMED] = {"malformed", "it does not parse"},
    [TDB_RULE_OTHER_KIND] =
        {"other-kind", "it is written for another kind of kernel (accel, non-accel or attention)"},
    [TDB_RULE_RANGE] = {"range", "a tile size is not between 1 and 65536"},
    [TDB_RULE_NO_INSTRUCTION] = {"no-instruction",
                                 "the arch has no matrix instruction for this type and mnPerXdl"},
    [TDB_RULE_INCOHERENT] =
        {"incoherent", "kpack and kpackPerBlock are not coherent with the MFMA instruction's K"},
    [TDB_RULE_BLOCK_SIZE] = {"block-size", "blockSize is not 64, 128 or 256"},
    [TDB_RULE_THREAD_TILE] = {"thread-tile", "mPerThread or nPerThread is not between 2 and 4"},
    [TDB_RULE_THREAD_MULTIPLE] =
        {"thread-multiple",
         "mPerBlock or nPerBlock is not a multiple of what the block's threads cover"},
    [TDB_RULE_WORKGROUP_SIZE] = {"workgroup-size",
                                 "the block size is below one wave or above 1024 threads"},
    [TDB_RULE_INSTRUCTION_MULTIPLE] = {"instruction-multiple",
                                       "mnPerXdl does not divide mPerWave and nPerWave"},
    [TDB_RULE_WAVE_MULTIPLE] = {"wave-multiple",
                                "mPerBlock or nPerBlock is not a multiple of the per-wave sizes"},
    [TDB_RULE_FORCE_UNROLL] = {"force-unroll", "forceUnroll is not set"},
    [TDB_RULE_K_MULTIPLE] =
        {"k-multiple",
         "kpackPerBlock x kpack is not a multiple of 2, or of 4 with a wave tile of 16"},
    [TDB_RULE_COPY_SIZE] = {"copy-size",
                            "a tile of A or B has fewer elements than the block has threads"},
    [TDB_RULE_WMMA_SIZE] = {"wmma-size", "WMMA needs an mnPerXdl of 16"},
    [TDB_RULE_KPACK_PER_BLOCK] =
        {"kpack-per-block", "kpackPerBlock is not a multiple of 2, or of 4 with a wave tile of 16"},
    [TDB_RULE_VECTOR_K] = {"vector-k",
                           "kpackPerBlock x kpack is not a multiple of the WMMA vector length"},
    [TDB_RULE_VECTOR_WAVE] =
        {"vector-wave",
         "mPerWave or nPerWave is not a multiple of 16 and of the WMMA vector length"},
    [TDB_RULE_SECOND_TILE] = {"second-tile", "mPerBlockG1 is not a multiple of mPerBlockG0"},
    [TDB_RULE_KPACK_MULTIPLE] = {"kpack-multiple", "mPerBlockG0 is not a multiple of kpack"},
    [TDB_RULE_NEWER_VERSION] = {"newer-version", "its version is newer than this compiler reads"},
    [TDB_RULE_WAVES_ALONG_M] = {"waves-along-m", "mPerBlock is more than 4 times mPerWave"},
};

const char *tdb_rocmlir_rule_name(tdb_rocmlir_rule rule) {
    return rules[rule].name;
}

const char *tdb_rocmlir_rule_text(tdb_rocmlir_rule rule) {
    return rules[rule].text;
}
