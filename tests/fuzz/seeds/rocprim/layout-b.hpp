#ifndef CONFIG_HPP_
#define CONFIG_HPP_
#include "../../config_types.hpp"

namespace detail
{

template<unsigned int arch, class value_type, class enable = void>
struct default_scan_config : default_scan_config_base<value_type>::type
{};

// Based on value_type = int
template<class value_type>
struct default_scan_config<static_cast<unsigned int>(target_arch::gfx942), value_type,
    std::enable_if_t<(!bool(rocprim::is_floating_point<value_type>::value)
        && (sizeof(value_type) <= 4)
        && (sizeof(value_type) > 2))>>
    : scan_config<256, 21, ::rocprim::block_load_method::block_load_transpose, ::rocprim::block_store_method::block_store_transpose, block_scan_algorithm::using_warp_scan>
{};

// Based on value_type = double
template<class value_type>
struct default_scan_config<static_cast<unsigned int>(target_arch::unknown), value_type,
    std::enable_if_t<(bool(rocprim::is_floating_point<value_type>::value)
        && (sizeof(value_type) <= 8)
        && (sizeof(value_type) > 4))>>
    : scan_config<128, 6, ::rocprim::block_load_method::block_load_transpose, ::rocprim::block_store_method::block_store_transpose, block_scan_algorithm::using_warp_scan>
{};

} // end namespace detail
#endif
