#ifdef Gemm_PER_PROBLEM_DEFINITIONS_GEN
static const QuickTuningProblemRef problemsA[] = {{16ULL, 0, 1}};
static const uint16_t perfConfigIndicesA[] = {0};
static const StringRef perfConfigsA[] = {"gemm:mPerBlock=16,nPerBlock=64,kPerBlock=32"};
#endif
#ifdef Gemm_PER_PROBLEM_LOOKUP_TABLE_GEN
{"gfx942_gemm_f16", QuickTuningProblemMap(1ULL, problemsA, perfConfigIndicesA, perfConfigsA)},
#endif
