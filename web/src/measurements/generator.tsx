/** From measurements to a .tdb file, and from that to a library's own format. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { CoverOptions, Generated } from "tunedb";
import { tablesOf } from "../asking";
import { blobOfBytes, type NamedBlob } from "../engine/blobs";
import { Job } from "../engine/job";
import { useManualJob } from "../engine/outcomes";
import { keyOf, type Operand, type Query } from "../engine/query";
import type { Answered } from "../engine/service";
import { arrivals } from "../inputs/arrivals";
import { filesOperand, isUnread, ofKinds, operandOf } from "../inputs/input";
import { Command } from "../parts/command";
import { Choice, RoutedChoice, RoutedFlag } from "../parts/fields";
import { Downloads, download } from "../parts/files";
import { JobNotice, Warnings } from "../parts/notices";
import { SWITCHED_ON } from "../route";
import type { PageProps } from "../view";
import { counted } from "../words";

const GENERATED_NAME = "tuned.tdb";

const generating = new Job<Answered<"gen">>();
const exporting = new Job<Answered<"export">>();

function Exporter({
  route,
  edit,
  workspace,
  database,
}: PageProps & { database: Operand }): JSX.Element {
  const { formats, sources } = workspace;
  const format = formats.find(({ name }) => name === route.format) ?? formats[0];
  const targets = sources.filter(
    ({ uploads, name }) => uploads.length === 1 && !name.endsWith(".tdb"),
  );
  const target = targets.find(({ name }) => name === route.into);
  const {
    value: files,
    warnings,
    query,
    start,
  } = useManualJob(
    exporting,
    format && {
      command: "export",
      named: { db: [database] },
      options: { format: format.name, output: target?.name ?? format.file },
      into: target && filesOperand(target),
    },
  );
  return (
    <>
      <div class="toolbar">
        <Choice
          label="Export as"
          value={format?.name ?? ""}
          options={formats.map(({ name }) => name)}
          onChange={(name) => edit({ format: name })}
        />
        <RoutedChoice
          route={route}
          edit={edit}
          name="into"
          label="Into"
          unset="a new file"
          options={targets.map(({ name }) => name)}
        />
        <button type="button" onClick={start}>
          Export
        </button>
        <span class="quiet count">{format?.help}</span>
      </div>
      <JobNotice job={exporting} doing="Exporting" />
      <Warnings texts={warnings} />
      {files?.length === 0 && <p class="quiet">No file changes.</p>}
      {files && <Downloads files={files} />}
      <Command query={query} />
    </>
  );
}

function Result(props: PageProps & { generated: Generated; query: Query<"gen"> }): JSX.Element {
  const { tables, rows, bytes } = props.generated;
  const file = useMemo(
    (): NamedBlob => ({ name: GENERATED_NAME, blob: blobOfBytes(bytes) }),
    [bytes],
  );
  const database: Operand = {
    id: keyOf(props.query),
    name: file.name,
    paths: [file.name],
    uploads: [file],
    whereabouts: "Run it after the command above.",
  };
  const facts = [
    ...tables.map(
      ({ table, problems, cover }) =>
        `${table}: a list of ${cover.length} covers ${counted(problems, "problem")}`,
    ),
    ...rows.map(({ table, problem, fate }) => `${table}, ${problem}: ${fate}`),
  ];
  return (
    <>
      <ul class="generated" tabIndex={0} aria-label="Generated tables">
        {facts.map((fact, position) => (
          <li key={position}>{fact}</li>
        ))}
      </ul>
      <div class="actions">
        <button type="button" class="primary" onClick={() => download(file)}>
          Download {file.name}
        </button>
        <button type="button" onClick={() => arrivals.add([file], "page")}>
          Use as a source
        </button>
      </div>
      <Command query={props.query} />
      <Exporter {...props} database={database} />
    </>
  );
}

export function Generator(props: PageProps & { options: CoverOptions }): JSX.Element {
  const { route, edit, workspace, options } = props;
  const base = route.base === SWITCHED_ON ? tablesOf(props).db : [];
  const {
    value: generated,
    warnings,
    query,
    start,
  } = useManualJob(generating, {
    command: "gen",
    named: { base: base.filter(({ paths }) => paths.length > 0) },
    options: { ...options, output: GENERATED_NAME },
    operands: ofKinds(workspace.inputs, "measurements", "tuner-results").map(operandOf),
  });
  const hasOwnTables = workspace.sources.some(({ origin }) => origin !== "bundled");
  const mustWait = base.length > 0 && workspace.sources.some(isUnread);
  return (
    <section class="card stack" aria-label="Build tables">
      <h3>Build tables</h3>
      <div class="toolbar">
        <button
          type="button"
          class={generated ? undefined : "primary"}
          disabled={mustWait}
          onClick={start}
        >
          Generate
        </button>
        {hasOwnTables && (
          <RoutedFlag route={route} edit={edit} name="base" label="Add to the loaded tables" />
        )}
      </div>
      <JobNotice job={generating} doing="Generating" />
      <Warnings texts={warnings} />
      {generated && query && <Result {...props} generated={generated} query={query} />}
    </section>
  );
}
