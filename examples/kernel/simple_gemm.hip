// Each thread sums ROWS elements of one column of C.
extern "C" __global__ void simple_gemm(const TDB_TYPE *a, const TDB_TYPE *b, TDB_TYPE_OUT *c, int m,
                                       int n, int k) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int first_row = blockIdx.y * ROWS;
    if (column >= n) {
        return;
    }
    float sums[ROWS] = {};
    for (long long step = 0; step < k; step++) {
        const float right = tdb_widen(b[step * n + column]);
#pragma unroll
        for (int row = 0; row < ROWS; row++) {
            if (first_row + row < m) {
                sums[row] += tdb_widen(a[(long long)(first_row + row) * k + step]) * right;
            }
        }
    }
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        if (first_row + row < m) {
            tdb_store(&c[(long long)(first_row + row) * n + column], sums[row]);
        }
    }
}
