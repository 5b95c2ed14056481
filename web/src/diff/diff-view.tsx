import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Diff, SpeedChange } from "tunedb";
import { libraryOptions, policyAmong } from "../asking";
import { Job } from "../engine/job";
import { useJob } from "../engine/outcomes";
import type { Query } from "../engine/query";
import type { Answered } from "../engine/service";
import { ofKinds, operandOf } from "../inputs/input";
import { Command } from "../parts/command";
import { RoutedChoice, RoutedFlag, RoutedText } from "../parts/fields";
import { Chooser, download } from "../parts/files";
import { Empty, JobNotice, Warnings } from "../parts/notices";
import { chosenPair, PairChoice, type Pairing } from "../parts/pair-choice";
import { LibraryOptions, policyNames } from "../parts/query-controls";
import { type Stat, Stats } from "../parts/stats";
import { SWITCHED_ON } from "../route";
import type { ViewProps } from "../view";
import { counted, deviceName, figure, filterOf } from "../words";
import { DeviceChanges, PickChanges, signedPercent, TableChanges } from "./tables";

const CHANGES_OF_A_DEVICE = 2000;

const comparing = new Job<Answered<"diff">>();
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
    ...speedStats("speed as the files claim", diff.claimed_speed),
  ];
}

function Results(props: ViewProps & { diff: Diff; query: Query<"diff"> }): JSX.Element {
  const { diff, query, route, edit } = props;
  const changes = useMemo(() => {
    const passes = filterOf(route.changes);
    return diff.changes.filter((change) =>
      passes(`${deviceName(change)} ${change.problem} ${change.coverage ?? ""}`),
    );
  }, [diff, route.changes]);
  function writeMarkdown(): void {
    writing.start(async (engine) => download(await engine.call("markdown", query)));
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
        {diff.changed > 0 && <DeviceChanges {...props} />}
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
              . A link shows both answers.
            </span>
          </div>
          <PickChanges {...props} changes={changes} />
        </>
      )}
    </>
  );
}

export function DiffView(props: ViewProps): JSX.Element {
  const { route, edit, workspace } = props;
  const pairing: Pairing = { route, edit, inputs: workspace.sources, labels: ["Old", "New"] };
  const [before, after] = chosenPair(pairing);
  const measurements = ofKinds(workspace.inputs, "measurements").map(operandOf);
  const policy = policyAmong(route["new-policy"], workspace.libraries);
  const isTrivial = before === after && !policy;
  const {
    value: diff,
    warnings,
    query,
  } = useJob(
    comparing,
    isTrivial
      ? undefined
      : {
          command: "diff",
          named: { measurements },
          options: { overlay: route.overlay === SWITCHED_ON, policy, ...libraryOptions(props) },
          detail: { limit: CHANGES_OF_A_DEVICE },
          operands: [before, after].map(operandOf),
        },
  );
  const policies = policyNames(workspace.libraries);
  return (
    <section class="stack" aria-label="Diff">
      <div class="toolbar">
        <PairChoice {...pairing} />
        <RoutedChoice
          route={route}
          edit={edit}
          name="new-policy"
          label="New policy"
          unset="as the old"
          options={policies}
        />
        <RoutedFlag route={route} edit={edit} name="overlay" label="Lay new over old" />
        {measurements.length > 0 && (
          <span class="quiet count">
            Speeds are from {counted(measurements.length, "file")} of timings.
          </span>
        )}
      </div>
      <LibraryOptions {...props} asked={[]} />
      <JobNotice job={comparing} doing="Comparing" />
      <Warnings texts={warnings} />
      {diff && query && <Results {...props} diff={diff} query={query} />}
      {before.origin !== "bundled" && <Command query={query} />}
      {isTrivial && (
        <Empty title="Compare two sources by their picks">
          <p>
            Drop the old tables and the new ones, each a file or a folder. Or name a new policy
            above, to see what switching to it would do.
          </p>
          <Chooser label="Choose tables" isPrimary />
        </Empty>
      )}
    </section>
  );
}
