// The definition of scan, by the first block alone: each thread sums a slice, and then writes its
// running sums on top of the slices before it. Floats are summed in double precision.

#if defined(TDB_TYPE_I32) || defined(TDB_TYPE_I64)
typedef unsigned long long exact_sum;
#else
typedef double exact_sum;
#endif

extern "C" __global__ void scan_reference(const TDB_TYPE *input, TDB_TYPE *output, long long n) {
    constexpr int slice_count = 256;
    __shared__ exact_sum slice_sums[slice_count];
    if (blockIdx.x > 0) {
        return;
    }
    const long long length = (n + slice_count - 1) / slice_count;
    const long long first = threadIdx.x * length;
    const long long end = first + length < n ? first + length : n;
    exact_sum sum = 0;
    for (long long position = first; position < end; position++) {
        sum += (exact_sum)input[position];
    }
    slice_sums[threadIdx.x] = sum;
    __syncthreads();
    sum = 0;
    for (unsigned slice = 0; slice < threadIdx.x; slice++) {
        sum += slice_sums[slice];
    }
    for (long long position = first; position < end; position++) {
        sum += (exact_sum)input[position];
        output[position] = (TDB_TYPE)sum;
    }
}
