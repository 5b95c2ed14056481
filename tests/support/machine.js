// Made-up machines, for TUNEDB_SYSROOT.
import { scratch } from "./programs.js";

const NODES = "sys/class/kfd/kfd/topology/nodes";
const VARIABLES = `CONDA_PREFIX CUDA_VISIBLE_DEVICES GPU_DEVICE_ORDINAL HIP_PATH HIP_VISIBLE_DEVICES
  HIPBLASLT_TENSILE_LIBPATH HIPBLASLT_TUNING_OVERRIDE_FILE HOME HSA_OVERRIDE_GFX_VERSION PYTHONPATH
  ROCBLAS_TENSILE_GEMM_OVERRIDE_PATH ROCBLAS_TENSILE_LIBPATH ROCM_PATH ROCR_VISIBLE_DEVICES VIRTUAL_ENV`;
export const UNSET = Object.fromEntries(VARIABLES.split(/\s+/).map((name) => [name, undefined]));

/** The driver's properties of a GPU. `version` is its gfx_target_version. */
export const gpu = (version, cus, more = {}) => ({
  simd_count: cus * (version >= 100000 ? 2 : 4),
  simd_per_cu: version >= 100000 ? 2 : 4,
  gfx_target_version: version,
  ...more,
});

/** The files of a topology whose node 0 is the CPU. */
export function topology(...gpus) {
  const nodes = [{ cpu_cores_count: 16, simd_count: 0 }, ...gpus].map((properties, node) => [
    `${NODES}/${node}/properties`,
    Object.entries(properties)
      .map((pair) => `${pair.join(" ")}\n`)
      .join(""),
  ]);
  return Object.fromEntries(nodes);
}

/** Empty files with the names of a folder of tables. */
export function tableNames(folder, archs, ending = ".dat") {
  const names = archs.flatMap((arch) => [
    `TensileLibrary_lazy_${arch}`,
    `TensileLibrary_Type_SS_Contraction_l_Ailk_Bljk_Cijk_Dijk_${arch}`,
  ]);
  return Object.fromEntries(names.map((name) => [`${folder}/${name}${ending}`, ""]));
}

/** The options of a run on a machine that has these files and, of the above, these variables. */
export function machine(files, variables = {}) {
  return { env: { ...UNSET, TUNEDB_SYSROOT: scratch(files), ...variables } };
}
