// Prints the time of rocBLAS's own pick and of its fastest solution for an f16 product, and how
// many solutions it has. It knows rocBLAS through the real headers alone.
#define ROCBLAS_BETA_FEATURES_API
#define ROCBLAS_NO_DEPRECATED_WARNINGS
#include <hip/hip_runtime_api.h>
#include <rocblas/rocblas.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define PRODUCT(algorithm)                                                                         \
    handle, rocblas_operation_transpose, rocblas_operation_none, m, n, k, &one, memory,            \
        rocblas_datatype_f16_r, k, memory + 16, rocblas_datatype_f16_r, k, &zero, memory + 32,     \
        rocblas_datatype_f16_r, m, memory + 32, rocblas_datatype_f16_r, m, rocblas_datatype_f32_r, \
        algorithm

int main(int, char **arguments) {
    const int m = std::atoi(arguments[1]);
    const int n = std::atoi(arguments[2]);
    const int k = std::atoi(arguments[3]);
    const float one = 1;
    const float zero = 0;
    static float memory[64];
    rocblas_handle handle = nullptr;
    hipEvent_t start = nullptr;
    hipEvent_t end = nullptr;
    rocblas_create_handle(&handle);
    (void)hipEventCreate(&start);
    (void)hipEventCreate(&end);
    const auto nanoseconds = [&](rocblas_gemm_algo algorithm, int solution) {
        float milliseconds = 0;
        (void)hipEventRecord(start);
        (rocblas_gemm_ex)(PRODUCT(algorithm), solution, 0);
        (void)hipEventRecord(end);
        (void)hipEventElapsedTime(&milliseconds, start, end);
        return milliseconds * 1e6;
    };
    int count = 0;
    (rocblas_gemm_ex_get_solutions)(PRODUCT(rocblas_gemm_algo_solution_index), 0, nullptr, &count);
    std::vector<int> solutions(count);
    (rocblas_gemm_ex_get_solutions)(PRODUCT(rocblas_gemm_algo_solution_index), 0, solutions.data(),
                                    &count);
    const double own = nanoseconds(rocblas_gemm_algo_standard, 0);
    double fastest = own;
    for (const int solution : solutions) {
        fastest = std::min(fastest, nanoseconds(rocblas_gemm_algo_solution_index, solution));
    }
    std::printf("%.0f %.0f %d\n", own, fastest, count);
}
