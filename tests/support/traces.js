// Small traces in the form of PyTorch's profiler.

/** A tensor's sizes, its strides (by default contiguous) and its C++ type. */
export function tensor(sizes, strides, type = "c10::Half") {
  const packed = sizes.map((_, axis) =>
    sizes.slice(axis + 1).reduce((product, size) => product * size, 1),
  );
  return { sizes, strides: strides ?? packed, type };
}

function argumentsOf(inputs) {
  const isTensor = (input) => typeof input !== "string";
  return {
    "Concrete Inputs": inputs.map((input) => (isTensor(input) ? "" : input)),
    "Input type": inputs.map((input) => (isTensor(input) ? input.type : input && "Scalar")),
    "Input Strides": inputs.map((input) => input.strides ?? []),
    "Input Dims": inputs.map((input) => input.sizes ?? []),
  };
}

/** Each call is an operator's name, its inputs, and the name and microseconds of each kernel. */
export function traceEvents(calls, first = 0) {
  return calls.flatMap(([name, inputs, ...kernels], position) => {
    const ts = 2.2e12 + 1000 * (first + position);
    const place = { ph: "X", pid: 7, tid: 7 };
    return [
      { ...place, cat: "cpu_op", name: "aten::linear", ts, dur: 900, args: argumentsOf(inputs) },
      { ...place, cat: "cpu_op", name, ts: ts + 1.5, dur: 800, args: argumentsOf(inputs) },
      { ...place, cat: "python_function", name: "model.py(1): forward", ts, dur: 950, args: {} },
      ...kernels.flatMap(([kernel, dur], each) => {
        const args = { device: 0, correlation: 10 * (first + position) + each };
        return [
          { ph: "X", cat: "kernel", name: kernel, pid: 2, tid: 0, ts: ts + 5000, dur, args },
          {
            ...place,
            cat: "cuda_runtime",
            name: "hipLaunchKernel",
            ts: ts + 10 + each,
            dur: 1,
            args,
          },
        ];
      }),
    ];
  });
}

export function trace(calls, device = { name: "AMD Instinct MI300X VF", numSms: 304 }) {
  return JSON.stringify(
    { schemaVersion: 1, deviceProperties: [{ id: 0, ...device }], traceEvents: traceEvents(calls) },
    null,
    1,
  );
}

/** A linear layer with no bias, which runs one kernel. */
export const linear = (
  tokens,
  outputs,
  inputs,
  microseconds,
  kernel = "Cijk_Alik_Bljk_UserArgs_MT64x32x16_SN",
) => [
  "aten::mm",
  [tensor([tokens, inputs]), tensor([inputs, outputs], [1, inputs])],
  [kernel, microseconds],
];

export const LLAMA = {
  architectures: ["LlamaForCausalLM"],
  hidden_size: 1024,
  intermediate_size: 2816,
  num_attention_heads: 16,
  num_key_value_heads: 2,
  num_hidden_layers: 10,
  vocab_size: 1000,
  torch_dtype: "float16",
};
