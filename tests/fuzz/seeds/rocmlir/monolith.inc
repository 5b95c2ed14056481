#ifdef XDL_DEFINITIONS_GEN
const StringRef Params::list_gfx942_gemm_f16[] = {"v4:128,128,8,64,64,16,8,1,1,2,0,0,1,1","v4:16,16,8,16,16,16,8,1,2,2,0,0,1,1"};
const StringRef Params::list_gfx1100_conv_f32[] = {"v3:64,32,32,8,2,2,1,1,2"};
const StringRef Params::list_gfx942_attention_f16[] = {"attn:v3:32,32,32,8,32,32,16,4,1,1,2,0,1"};
#endif
#ifdef Accel_LOOKUP_TABLE_GEN
{"gfx942_gemm_f16", {Params::list_gfx942_gemm_f16, Params::n}},
#endif
#ifdef NonAccel_LOOKUP_TABLE_GEN
{"gfx1100_conv_f32", {Params::list_gfx1100_conv_f32, Params::n}},
#endif
#ifdef GemmGemm_LOOKUP_TABLE_GEN
{"gfx942_attention_f16", {Params::list_gfx942_attention_f16, Params::n}},
#endif
