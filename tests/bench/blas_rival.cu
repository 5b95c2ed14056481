// Times cuBLASLt's algorithms for bf16 layers, and shares no code with the worker.
// Each line of input is "M N K", and for a duel the names of algorithms after that.
//   blas_rival plain  gives every candidate 100 launches, and prints the winner's name.
//   blas_rival duel   times the first choice and the named ones in turns, and prints microseconds.
#include <cublasLt.h>
#include <cuda_bf16.h>

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#define CHECK(call)                                                                                \
    if (const int status = (call)) {                                                               \
        std::fprintf(stderr, "status %d from %s\n", status, #call);                                \
        std::exit(1);                                                                              \
    }

constexpr size_t workspace_bytes = size_t{128} << 20;
constexpr size_t pool_length = size_t{1} << 30;
constexpr int setting_count = 9;
constexpr int plain_launches = 100;
constexpr int duel_turns = 21;

cublasLtHandle_t handle;
cudaStream_t stream;
cudaEvent_t start, stop;
void *workspace;
__nv_bfloat16 *inputs, *outputs;

__global__ void fill(__nv_bfloat16 *values, size_t count) {
    for (size_t at = blockIdx.x * size_t{blockDim.x} + threadIdx.x; at < count;
         at += size_t{gridDim.x} * blockDim.x) {
        unsigned long long bits = at * 0x9E3779B97F4A7C15ull;
        bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9ull;
        values[at] = float(bits >> 40) / (1 << 23) - 1;
    }
}

size_t setting_bytes(int setting) {
    return setting < CUBLASLT_ALGO_CONFIG_INNER_SHAPE_ID ? 4 : 2;
}

std::string name_of(const cublasLtMatmulAlgo_t &algorithm) {
    std::string name;
    for (int setting = 0; setting < setting_count; setting++) {
        unsigned value = 0;
        CHECK(cublasLtMatmulAlgoConfigGetAttribute(&algorithm,
                                                   cublasLtMatmulAlgoConfigAttributes_t(setting),
                                                   &value, setting_bytes(setting), nullptr));
        name += (setting > 0 ? "_" : "") + std::to_string(value);
    }
    return name;
}

struct layer {
    size_t m, n, k, turn = 0;
    cublasLtMatmulDesc_t product;
    cublasLtMatrixLayout_t a, b, d;
    std::vector<cublasLtMatmulHeuristicResult_t> candidates;

    layer(size_t m, size_t n, size_t k) : m(m), n(n), k(k) {
        const cublasOperation_t transposed = CUBLAS_OP_T;
        CHECK(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
        CHECK(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSA, &transposed,
                                             sizeof transposed));
        CHECK(cublasLtMatrixLayoutCreate(&a, CUDA_R_16BF, k, m, k));
        CHECK(cublasLtMatrixLayoutCreate(&b, CUDA_R_16BF, k, n, k));
        CHECK(cublasLtMatrixLayoutCreate(&d, CUDA_R_16BF, m, n, m));
    }

    void ask(int wanted) {
        cublasLtMatmulPreference_t preference;
        int count = 0;
        CHECK(cublasLtMatmulPreferenceCreate(&preference));
        CHECK(cublasLtMatmulPreferenceSetAttribute(preference,
                                                   CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                                   &workspace_bytes, sizeof workspace_bytes));
        candidates.resize(wanted);
        CHECK(cublasLtMatmulAlgoGetHeuristic(handle, product, a, b, d, d, preference, wanted,
                                             candidates.data(), &count));
        candidates.resize(count);
    }

    // One that cannot run this size gives way to the first choice, as it does in hipBLASLt.
    cublasLtMatmulAlgo_t make(std::string name) {
        std::replace(name.begin(), name.end(), '_', ' ');
        std::istringstream words(name);
        cublasLtMatmulAlgo_t algorithm;
        unsigned value = 0;
        if (!(words >> value)) {
            return candidates[0].algo;
        }
        CHECK(cublasLtMatmulAlgoInit(handle, CUBLAS_COMPUTE_32F, CUDA_R_32F, CUDA_R_16BF,
                                     CUDA_R_16BF, CUDA_R_16BF, CUDA_R_16BF, value, &algorithm));
        for (int setting = 1; words >> value; setting++) {
            CHECK(cublasLtMatmulAlgoConfigSetAttribute(
                &algorithm, cublasLtMatmulAlgoConfigAttributes_t(setting), &value,
                setting_bytes(setting)));
        }
        cublasLtMatmulHeuristicResult_t result;
        const bool fits =
            cublasLtMatmulAlgoCheck(handle, product, a, b, d, d, &algorithm, &result) == 0;
        return fits && result.workspaceSize <= workspace_bytes ? algorithm : candidates[0].algo;
    }

    // Each launch takes the next stretch of memory, so that it finds nothing in the cache.
    void launch(const cublasLtMatmulAlgo_t &algorithm) {
        const auto padded = [](size_t count) { return (count + 127) / 128 * 128; };
        const size_t input_length = padded(m * k) + padded(n * k);
        __nv_bfloat16 *input = inputs + turn % (pool_length / input_length) * input_length;
        __nv_bfloat16 *output = outputs + turn++ % (pool_length / padded(m * n)) * padded(m * n);
        const float one = 1, zero = 0;
        CHECK(cublasLtMatmul(handle, product, &one, input, a, input + padded(m * k), b, &zero,
                             output, d, output, d, &algorithm, workspace, workspace_bytes, stream));
    }
};

template <typename Work> float microseconds(Work work) {
    float milliseconds = 0;
    CHECK(cudaEventRecord(start, stream));
    work();
    CHECK(cudaEventRecord(stop, stream));
    CHECK(cudaEventSynchronize(stop));
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    return milliseconds * 1000;
}

void tune_plainly(layer &problem) {
    problem.ask(1000);
    std::vector<float> times;
    for (const auto &candidate : problem.candidates) {
        problem.launch(candidate.algo);
        times.push_back(microseconds([&] {
            for (int launch = 0; launch < plain_launches; launch++) {
                problem.launch(candidate.algo);
            }
        }));
    }
    const size_t best = std::min_element(times.begin(), times.end()) - times.begin();
    std::printf("%s %zu\n", name_of(problem.candidates[best].algo).c_str(), times.size());
}

// A graph keeps the host's own time out of the launches. All graphs use the same memory.
cudaGraphExec_t record(layer &problem, const cublasLtMatmulAlgo_t &algorithm, int launches) {
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    problem.turn = 0;
    problem.launch(algorithm);
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    for (int launch = 0; launch < launches; launch++) {
        problem.launch(algorithm);
    }
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&runnable, graph, 0));
    return runnable;
}

void duel(layer &problem, std::istringstream &names) {
    problem.ask(1);
    problem.launch(problem.candidates[0].algo);
    const float rough = microseconds([&] { problem.launch(problem.candidates[0].algo); });
    const int launches = std::clamp(int(2000 / rough), 2, 64);
    std::vector<cudaGraphExec_t> graphs = {record(problem, problem.candidates[0].algo, launches)};
    for (std::string name; names >> name;) {
        graphs.push_back(record(problem, problem.make(name), launches));
    }
    std::vector<std::vector<float>> times(graphs.size());
    for (size_t turn = 0; turn < duel_turns * graphs.size(); turn++) {
        const size_t which = (turn + turn / graphs.size()) % graphs.size();
        times[which].push_back(
            microseconds([&] { CHECK(cudaGraphLaunch(graphs[which], stream)); }));
    }
    for (auto &samples : times) {
        std::sort(samples.begin(), samples.end());
        std::printf("%g ", samples[samples.size() / 2] / launches);
    }
    std::printf("\n");
}

int main(int, char **arguments) {
    CHECK(cublasLtCreate(&handle));
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaMalloc(&workspace, workspace_bytes));
    CHECK(cudaMalloc(&inputs, pool_length * sizeof *inputs));
    CHECK(cudaMalloc(&outputs, pool_length * sizeof *outputs));
    fill<<<1024, 256, 0, stream>>>(inputs, pool_length);
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        size_t m = 0, n = 0, k = 0;
        words >> m >> n >> k;
        layer problem(m, n, k);
        if (std::string(arguments[1]) == "plain") {
            tune_plainly(problem);
        } else {
            duel(problem, words);
        }
    }
}
