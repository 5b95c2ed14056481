namespace detail {
enum class target_arch : unsigned int
{
    invalid = 0, // gfx1101 is not here
    gfx908 = 1,
    gfx942 = 2,
    unknown = std::numeric_limits<unsigned int>::max(),
};
}
