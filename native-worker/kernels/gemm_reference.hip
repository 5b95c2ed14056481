// The definition of gemm, with one thread for each element of C and sums in double precision.

extern "C" __global__ void gemm_reference(const TDB_TYPE *a, const TDB_TYPE *b, TDB_TYPE_OUT *c,
                                          int m, int n, int k, int g, int trans_a, int trans_b) {
    const long long element = (long long)blockIdx.x * blockDim.x + threadIdx.x;
    const long long column = element % n;
    const long long row = element / n % m;
    const long long batch = element / n / m;
    if (batch >= g) {
        return;
    }
    a += batch * m * k;
    b += batch * n * k;
    double sum = 0;
    for (long long step = 0; step < k; step++) {
        const double left = tdb_widen(trans_a ? a[step * m + row] : a[row * k + step]);
        const double right = tdb_widen(trans_b ? b[column * k + step] : b[step * n + column]);
        sum += left * right;
    }
    tdb_store(&c[element], sum);
}
