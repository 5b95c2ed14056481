#ifndef CONFIG_HPP_
#define CONFIG_HPP_
#include "../../config_types.hpp"

namespace detail
{

template<class Target, class value_type>
constexpr auto scan_config_picker() -> std::enable_if_t<
    std::is_same<Target, comp_target<gen::cdna1, target_arch::gfx908, gpu::mi100, rep::amdgcn>>::value,
    scan_config_params>
{
    // Based on value_type = int
    if constexpr((!bool(rocprim::is_floating_point<value_type>::value)
        && (sizeof(value_type) <= 4)
        && (sizeof(value_type) > 2)))
    {
        return scan_config_params{
            {128, 14},
            ::rocprim::block_load_method::block_load_transpose,
            ::rocprim::block_store_method::block_store_transpose,
            block_scan_algorithm::using_warp_scan
        };
    }
    return scan_config_params_base<value_type>();
}

template<class Target, class value_type>
constexpr auto scan_config_picker() -> std::enable_if_t<
    std::is_same<Target, comp_target<gen::cdna3, target_arch::gfx942, gpu::mi300x, rep::amdgcn>>::value,
    scan_config_params>
{
    // Based on value_type = int
    if constexpr((!bool(rocprim::is_floating_point<value_type>::value)
        && (sizeof(value_type) <= 4)
        && (sizeof(value_type) > 2)))
    {
        return scan_config_params{
            {256, 21},
            ::rocprim::block_load_method::block_load_transpose,
            ::rocprim::block_store_method::block_store_transpose,
            block_scan_algorithm::using_warp_scan
        };
    }
    return scan_config_params_base<value_type>();
}

template<class Target, class value_type>
constexpr auto scan_config_picker() -> std::enable_if_t<
    std::is_same<Target, comp_target<gen::unknown, target_arch::unknown, gpu::generic, rep::amdgcn>>::value,
    scan_config_params>
{
    return scan_config_picker<comp_target<gen::cdna1, target_arch::gfx908, gpu::mi100, rep::amdgcn>, value_type>();
}

using scan_targets
    = comp_targets<comp_target<gen::cdna1, target_arch::gfx908, gpu::mi100, rep::amdgcn>,
                   comp_target<gen::cdna3, target_arch::gfx942, gpu::mi300x, rep::amdgcn>,
                   comp_target<gen::unknown, target_arch::unknown, gpu::generic, rep::amdgcn>>;

} // end namespace detail
#endif
