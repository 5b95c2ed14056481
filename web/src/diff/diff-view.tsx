import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Diff, SpeedChange } from "tunedb";
import { blobOfBytes } from "../engine/blobs";
import { Job, useJob } from "../engine/job";
import type { Comparison } from "../engine/service";
import { Choice, RoutedFlag, RoutedText } from "../parts/fields";
import { Chooser, download } from "../parts/files";
import { Empty, JobNotice } from "../parts/notices";
import { policyChoices } from "../parts/query-controls";
import { type Stat, Stats } from "../parts/stats";
import { SWITCHED_ON } from "../route";
import { databaseOf, type LoadedSource } from "../sources/workspace";
import type { ViewProps } from "../view";
import { counted, deviceName, figure, passes } from "../words";
import { DeviceChanges, PickChanges, signedPercent, TableChanges } from "./tables";

const CHANGES_OF_A_DEVICE = 2000;

const comparing = new Job<Diff>();
const writing = new Job<void>();

function speedStats(name: string, { measured, slower, ratio }: SpeedChange): Stat[] {
  return measured === 0
    ? []
    : [
        {
          name: `${name}; ${slower} of ${measured} slower`,
          value: signedPercent(ratio) ?? "–",
          tone: slower > 0 ? "doubtful" : "good",
        },
      ];
}

function statsOf(diff: Diff): Stat[] {
  const indirect = diff.devices.filter((device) => device.only_through_fallback).length;
  return [
    { name: "get another pick", value: figure(diff.picks_changed) },
    {
      name: "lose coverage",
      value: figure(diff.coverage_lost),
      tone: diff.coverage_lost > 0 ? "bad" : undefined,
    },
    {
      name: "gain coverage",
      value: figure(diff.coverage_gained),
      tone: diff.coverage_gained > 0 ? "good" : undefined,
    },
    {
      name: "devices only through fallback",
      value: figure(indirect),
      tone: indirect > 0 ? "doubtful" : undefined,
    },
    ...speedStats("untuned speed", diff.speed),
    ...speedStats("speed after quick tuning", diff.tuned_speed),
  ];
}

function Results(props: ViewProps & { diff: Diff; comparison: Comparison }): JSX.Element {
  const { diff, comparison, route, edit } = props;
  const changes = useMemo(
    () =>
      diff.changes.filter((change) =>
        passes(`${deviceName(change)} ${change.problem} ${change.coverage}`, route.changes),
      ),
    [diff, route.changes],
  );
  function writeMarkdown(): void {
    writing.start(async (engine) =>
      download({
        name: "diff.md",
        blob: blobOfBytes(await engine.call("diffAsMarkdown", comparison)),
      }),
    );
  }
  return (
    <>
      <div class="headline">
        <h2>
          {diff.changed === 0 ? "None" : figure(diff.changed)} of {counted(diff.compared, "answer")}{" "}
          changed{" "}
          {diff.changed > 0 && (
            <span class="quiet">on {counted(diff.devices.length, "device")}</span>
          )}
        </h2>
        <button type="button" onClick={writeMarkdown}>
          Download as Markdown
        </button>
      </div>
      <JobNotice job={writing} doing="Writing Markdown" />
      {diff.changed > 0 && <Stats stats={statsOf(diff)} />}
      <div class="halves">
        {diff.changed > 0 && <DeviceChanges diff={diff} />}
        {diff.tables.length > 0 && <TableChanges {...props} />}
      </div>
      {diff.changed > 0 && (
        <>
          <div class="toolbar">
            <RoutedText
              route={route}
              edit={edit}
              name="changes"
              label="Find changes"
              placeholder="gfx1102 lost"
            />
            <span class="quiet count">
              {counted(changes.length, "answer")}
              {diff.changes.length < diff.changed &&
                `, of the first ${figure(CHANGES_OF_A_DEVICE)} of each device`}
              . A link asks all loaded sources together.
            </span>
          </div>
          <PickChanges {...props} changes={changes} />
        </>
      )}
    </>
  );
}

export function DiffView(props: ViewProps): JSX.Element {
  const { route, edit, sources, measurements } = props;
  const { sources: loaded, libraries } = sources.workspace;
  const [before, after] = [
    loaded.find(({ name }) => name === route.old) ?? loaded.at(-2) ?? loaded[0],
    loaded.find(({ name }) => name === route.new) ?? loaded.at(-1),
  ] as [LoadedSource, LoadedSource];
  const options = { overlay: route.overlay === SWITCHED_ON, policy: route["new-policy"] };
  const comparison = {
    before: databaseOf(before),
    after: databaseOf(after),
    measurements: measurements.files,
    options,
  };
  const isTrivial = before === after && !options.policy;
  const { value: diff, phase } = useJob(
    comparing,
    [before, after, measurements.files, JSON.stringify(options)],
    isTrivial
      ? undefined
      : (engine) =>
          engine.call("diff", {
            ...comparison,
            options: { ...options, limit: CHANGES_OF_A_DEVICE },
          }),
  );
  const names = loaded.map(({ name }) => name);
  return (
    <section class="stack" aria-label="Diff">
      <div class="toolbar">
        <Choice
          label="Old"
          value={before.name}
          options={names}
          onChange={(name) => edit({ old: name })}
        />
        <Choice
          label="New"
          value={after.name}
          options={names}
          onChange={(name) => edit({ new: name })}
        />
        <Choice
          label="New policy"
          value={options.policy ?? ""}
          options={policyChoices(libraries, "as the old")}
          onChange={(policy) => edit({ "new-policy": policy || undefined })}
        />
        <RoutedFlag route={route} edit={edit} name="overlay" label="Lay new over old" />
        {measurements.files.length > 0 && (
          <span class="quiet count">
            Speeds are from the {counted(measurements.files.length, "file")} in Measurements.
          </span>
        )}
      </div>
      <JobNotice job={comparing} doing="Comparing" />
      {diff && phase === "done" && <Results {...props} diff={diff} comparison={comparison} />}
      {isTrivial && (
        <Empty title="Compare two sources by their picks">
          <p>
            Drop the old tables and then the new ones, each a file or a checkout. Or name a new
            policy above, to see what switching to it would do.
          </p>
          <Chooser label="Choose tables" isPrimary onChoose={sources.add} />
        </Empty>
      )}
    </section>
  );
}
