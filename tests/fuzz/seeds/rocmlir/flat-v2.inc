#ifdef XDL_DEFINITIONS_GEN
const InitParamsAccel PopulateParamsXDL::initParametersFp16Gemm[PopulateParamsXDL::nInitParametersFp16Gemm] = {
    {128,128,8,64,16,8,1,true,true},
    {16,16,8,16,16,8,1,true,true}
};
#endif
#ifdef XDL_DECLARATIONS_GEN
static constexpr size_t nInitParametersFp16Gemm = 2;
static const InitParamsAccel initParametersFp16Gemm[nInitParametersFp16Gemm];
#endif
