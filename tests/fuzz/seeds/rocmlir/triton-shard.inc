#ifdef QUICK_TUNING_DB_ARRAYS
static const char *const kCfgA[] = {"gemm:v1:16,64,128,1,1,4,16,1,2,0,0", "gemm:v1:32,32,64,1,1,4,16,4,2,0,0"};
static const uint16_t kCoverA[] = {0};
static const uint64_t kProbA[] = {0x10ULL, 0x20ULL};
static const uint16_t kProbCfgA[] = {0, 1, 0xFFFF, 1};
#endif
#ifdef QUICK_TUNING_DB_ENTRIES
{"gfx942_gemm_f16", kCfgA, 2, kCoverA, 1, kProbA, kProbCfgA, 2},
#endif
