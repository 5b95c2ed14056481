/** From measurements to a .tdb file, and from that to a library's own format. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CoverOptions, Generated } from "tunedb";
import { blobOfBytes, type NamedBlob } from "../engine/blobs";
import { Job, useJob } from "../engine/job";
import { Choice, RoutedFlag } from "../parts/fields";
import { download } from "../parts/files";
import { JobNotice } from "../parts/notices";
import { SWITCHED_ON } from "../route";
import { databaseOf } from "../sources/workspace";
import type { PageProps } from "../view";
import { counted } from "../words";

const generating = new Job<Generated>();
const exporting = new Job<NamedBlob[]>();

function Exporter({ sources, database }: PageProps & { database: NamedBlob }): JSX.Element {
  const { formats } = sources.workspace;
  const [name, setName] = useState(formats[0]?.name);
  const [target, setTarget] = useState("");
  const format = formats.find((each) => each.name === name);
  const uploads = sources.workspace.sources
    .flatMap((source) => source.uploads)
    .filter((upload) => "files" in upload || !upload.name.endsWith(".tdb"));
  const { value: files } = useJob(exporting, [database.blob, name, target], undefined);
  function start(): void {
    exporting.start(async (engine) => {
      await engine.call("load", [database]);
      const written = await engine.call(
        "export",
        name ?? "",
        format?.file ?? "",
        uploads.find((upload) => upload.name === target),
      );
      if (written[0] && written.length === 1) {
        download(written[0]);
      }
      return written;
    });
  }
  return (
    <>
      <div class="toolbar">
        <Choice
          label="Export as"
          value={name ?? ""}
          options={formats.map((each) => each.name)}
          onChange={setName}
        />
        <Choice
          label="Into"
          value={target}
          options={[{ value: "", text: "a new file" }, ...uploads.map((upload) => upload.name)]}
          onChange={setTarget}
        />
        <button type="button" onClick={start}>
          Export
        </button>
        <span class="quiet count">{format?.help}</span>
      </div>
      <JobNotice job={exporting} doing="Exporting" />
      {files && (
        <div class="actions">
          {files.length === 0 && <p class="quiet">No file changes.</p>}
          {files.map((file) => (
            <button key={file.name} type="button" onClick={() => download(file)}>
              Download {file.name}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

const databases = new WeakMap<Generated, NamedBlob>();

function Result(props: PageProps & { generated: Generated }): JSX.Element {
  const { tables, rows, bytes, warnings } = props.generated;
  const database = databases.get(props.generated) ?? {
    name: "tuned.tdb",
    blob: blobOfBytes(bytes),
  };
  databases.set(props.generated, database);
  const facts = [
    ...tables.map(
      ({ table, problems, cover }) =>
        `${table}: a list of ${cover.length} covers ${counted(problems, "problem")}`,
    ),
    ...rows.map(({ table, problem, fate }) => `${table}, ${problem}: ${fate}`),
    ...warnings,
  ];
  return (
    <>
      <ul class="generated">
        {facts.map((fact, position) => (
          <li key={position}>{fact}</li>
        ))}
      </ul>
      <div class="actions">
        <button type="button" class="primary" onClick={() => download(database)}>
          Download tuned.tdb
        </button>
        <button type="button" onClick={() => props.sources.add([database])}>
          Use as a source
        </button>
      </div>
      <Exporter {...props} database={database} />
    </>
  );
}

export function Generator(props: PageProps & { options: CoverOptions }): JSX.Element {
  const { route, edit, sources, measurements, options } = props;
  const keepsTables = route.base === SWITCHED_ON;
  const { value: generated } = useJob(
    generating,
    [measurements.files, JSON.stringify(options), keepsTables],
    undefined,
  );
  const base = keepsTables ? sources.workspace.sources.map(databaseOf) : [];
  return (
    <div class="card stack">
      <h3>Build tables</h3>
      <div class="toolbar">
        <button
          type="button"
          class={generated ? undefined : "primary"}
          onClick={() =>
            generating.start((engine) => engine.call("generate", measurements.files, base, options))
          }
        >
          Generate
        </button>
        <RoutedFlag route={route} edit={edit} name="base" label="Add to the loaded tables" />
      </div>
      <JobNotice job={generating} doing="Generating" />
      {generated && <Result {...props} generated={generated} />}
    </div>
  );
}
