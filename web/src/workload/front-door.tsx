/** The first screen, which asks for a workload and for tables. */
import type { JSX } from "preact";
import { blobOfBytes } from "../engine/blobs";
import { arrivals } from "../inputs/arrivals";
import { ofKinds } from "../inputs/input";
import { NoTables } from "../inputs/input-notices";
import { Chooser } from "../parts/files";
import { Empty } from "../parts/notices";
import { linkTo } from "../route";
import type { PageProps } from "../view";

/** A language model of about 8 billion parameters. */
const EXAMPLE = {
  architectures: ["LlamaForCausalLM"],
  hidden_size: 4096,
  intermediate_size: 14336,
  num_attention_heads: 32,
  num_key_value_heads: 8,
  num_hidden_layers: 32,
  vocab_size: 128256,
  torch_dtype: "float16",
};

function openExample(): void {
  const blob = blobOfBytes(JSON.stringify(EXAMPLE, null, 2));
  arrivals.add([{ name: "example-config.json", blob }], "page");
}

export function hasWorkload({ workspace }: PageProps): boolean {
  return ofKinds(workspace.inputs, "log", "trace", "model").length > 0;
}

function LoadedTables({ route, workspace }: PageProps): JSX.Element {
  const titles = workspace.libraries.map(({ title }) => title);
  return (
    <Empty title={`The tables of ${new Intl.ListFormat("en-US").format(titles)} are loaded`}>
      <p>
        With no workload, see{" "}
        <a href={linkTo({ ...route, view: "coverage" })}>which GPUs they cover</a>, or ask{" "}
        <a href={linkTo({ ...route, view: "pick" })}>what one problem gets</a>.
      </p>
    </Empty>
  );
}

export function FrontDoor(props: PageProps): JSX.Element {
  const hasTables = props.workspace.sources.some(({ origin }) => origin !== "bundled");
  return (
    <section class="front-door" aria-label="Workload">
      <Empty title="How much of your model runs tuned kernels?">
        <p>
          Drop a log, a PyTorch trace or the model's <code>config.json</code> anywhere on this page.
          It is read here, and nothing is uploaded. This writes a log:
        </p>
        <pre>HIPBLASLT_LOG_MASK=32 python serve.py 2&gt; model.log</pre>
        <div class="actions">
          <Chooser label="Choose a log, trace or config" isPrimary />
          <button type="button" onClick={openExample}>
            Try an example model
          </button>
        </div>
      </Empty>
      {hasTables ? <LoadedTables {...props} /> : <NoTables />}
    </section>
  );
}
