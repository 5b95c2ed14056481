#ifdef QUICK_TUNING_DB_ARRAYS
static const StringRef kSetCover[] = {"v4:128,128,8,64,64,16,8,1,1,2,0,0,1,1","v4:16,16,8,16,16,16,8,1,2,2,0,0,1,1","v3:64,32,32,8,2,2,1,1,2"};
static const unsigned kIndices[] = {1,0};
static const ProblemRef kProblemMap[] = {{0x8bb71834a431cbddULL, 0, 2}};
#endif
#ifdef QUICK_TUNING_DB_ENTRIES
{"gfx942_gemm_f16", kSetCover, 3, kIndices, 2, kProblemMap, 1},
#endif
