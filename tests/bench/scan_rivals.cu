// Prints the nanoseconds that a device-to-device copy and CUB's inclusive sum take for 32 Mi
// integers, timed as the worker times a kernel: launches back to back, with events between them.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_scan.cuh>
#include <vector>

constexpr int COUNT = 1 << 25;
constexpr int WARM_UPS = 20;
constexpr int SAMPLES = 41;

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
        std::exit(1);
    }
}

template <class Launch> static double median_ns(Launch launch) {
    std::vector<cudaEvent_t> events(WARM_UPS + SAMPLES);
    for (cudaEvent_t &event : events) {
        check(cudaEventCreate(&event));
    }
    for (cudaEvent_t event : events) {
        check(launch());
        check(cudaEventRecord(event));
    }
    check(cudaDeviceSynchronize());
    std::vector<float> milliseconds(SAMPLES);
    for (int sample = 0; sample < SAMPLES; sample++) {
        check(cudaEventElapsedTime(&milliseconds[sample], events[WARM_UPS + sample - 1],
                                   events[WARM_UPS + sample]));
    }
    std::sort(milliseconds.begin(), milliseconds.end());
    return 1e6 * milliseconds[SAMPLES / 2];
}

int main() {
    std::vector<int> items(COUNT);
    std::generate(items.begin(), items.end(), [] { return std::rand() % 256 - 128; });
    const size_t bytes = items.size() * sizeof(int);
    int *input = nullptr;
    int *output = nullptr;
    void *scratch = nullptr;
    size_t scratch_bytes = 0;
    check(cudaMalloc(&input, bytes));
    check(cudaMalloc(&output, bytes));
    check(cudaMemcpy(input, items.data(), bytes, cudaMemcpyHostToDevice));
    const auto scan = [&] {
        return cub::DeviceScan::InclusiveSum(scratch, scratch_bytes, input, output, COUNT);
    };
    check(scan());
    check(cudaMalloc(&scratch, scratch_bytes));
    const double copy_ns =
        median_ns([&] { return cudaMemcpyAsync(output, input, bytes, cudaMemcpyDeviceToDevice); });
    std::printf("{\"copy_ns\": %.0f, \"cub_ns\": %.0f, \"cub\": %d}\n", copy_ns, median_ns(scan),
                CUB_VERSION);
}
