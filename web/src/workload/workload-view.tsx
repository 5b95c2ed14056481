import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Audit, BriefAnswer } from "tunedb";
import {
  bundledLibrary,
  chosenDevice,
  deviceOptions,
  largestProduct,
  libraryOptions,
  policyAmong,
  sheetOptions,
  tablesOf,
} from "../asking";
import { Job } from "../engine/job";
import { useJob } from "../engine/outcomes";
import type { Query } from "../engine/query";
import type { Answered } from "../engine/service";
import { type Input, ofKinds, operandOf } from "../inputs/input";
import { Command } from "../parts/command";
import { Choice, RoutedChoice, RoutedFlag, RoutedText } from "../parts/fields";
import { JobNotice } from "../parts/notices";
import {
  DeviceControls,
  LibraryOptions,
  libraryChoices,
  policyNames,
  SheetControls,
} from "../parts/query-controls";
import { SWITCHED_ON } from "../route";
import type { ViewProps } from "../view";
import { counted, deviceName, filterOf, percent, share } from "../words";
import { GRADES } from "./grades";
import { NextStep } from "./next-step";
import { Offenders } from "./offenders";
import { ProblemTable } from "./problem-table";
import { ReadingNotices } from "./reading-notices";
import { Shares } from "./shares";
import { Sizes } from "./sizes";

type Report = Audit<BriefAnswer>;

const WORST_SHOWN = 5;

const auditing = new Job<Answered<"audit">>();

function kindOfTime({ problems }: Report): string {
  const estimated = problems.filter((row) => row.time_source === "estimate").length;
  if (estimated === 0) {
    return "measured";
  }
  return estimated === problems.length ? "estimated" : "partly estimated";
}

/** What the headline's share leaves out. */
function caveatsOf({ what_if, announced_misses, logged_once, unserved }: Report): string[] {
  const caveats = [
    what_if,
    announced_misses > 0 &&
      `The log also announces ${counted(announced_misses, "untuned layer")}, not counted here.`,
    logged_once > 0 &&
      `The share is only a guide: the log names ${counted(logged_once, "problem")} once, whatever the calls, and may not name tuned ones at all.`,
    unserved.length > 0 &&
      `No loaded table is for ${counted(unserved.length, "other problem")}, such as ${unserved[0]?.problem}.`,
  ];
  return caveats.filter((caveat) => typeof caveat === "string");
}

function Headline({ audit }: { audit: Report }): JSX.Element {
  const devices = useMemo(() => [...new Set(audit.problems.map(deviceName))], [audit]);
  if (audit.problems.length === 0) {
    return <h2>No problem could be audited</h2>;
  }
  return (
    <h2>
      {share(audit.shares.exact.time_us, audit.time_us)} of the {kindOfTime(audit)} time is tuned{" "}
      <span class="quiet">
        on {devices.length > 1 ? "several devices" : devices[0]}, in {counted(audit.calls, "call")}{" "}
        of {counted(audit.problems.length, "problem")}
        {audit.gpu_time_percent !== null &&
          `, which are ${percent(audit.gpu_time_percent)} of the GPU's time`}
      </span>
    </h2>
  );
}

function Results(props: ViewProps & { audit: Report; warnings: string[] }): JSX.Element {
  const { audit, route, edit } = props;
  const problems = useMemo(() => {
    const passes = filterOf(route.find);
    return audit.problems.filter(
      (row) =>
        (!route.grade || row.grade === route.grade) && passes(`${row.problem} ${row.library}`),
    );
  }, [audit, route.grade, route.find]);
  const heaviest = problems.find(({ x }) => x !== undefined);
  const grades = Object.entries(GRADES).map(([value, { words }]) => ({ value, text: words }));
  return (
    <>
      <Headline audit={audit} />
      <ReadingNotices reading={{ ...audit, warnings: [...caveatsOf(audit), ...props.warnings] }} />
      {audit.problems.length > 0 && (
        <div class="halves">
          <div class="stack">
            <Shares audit={audit} />
            <NextStep audit={audit} />
          </div>
          <Offenders {...props} />
        </div>
      )}
      <div class="toolbar">
        <RoutedText
          route={route}
          edit={edit}
          name="find"
          label="Find problems"
          placeholder="bf16 k=4096"
        />
        <RoutedChoice
          route={route}
          edit={edit}
          name="grade"
          label="Grade"
          unset="any"
          options={grades}
        />
        <span class="quiet count">{counted(problems.length, "problem")}</span>
      </div>
      <ProblemTable {...props} problems={problems} />
      {heaviest && <Sizes {...props} problems={problems} heaviest={heaviest} />}
    </>
  );
}

/** An audit takes one model. Until the user chooses, it is the latest. */
function chosenModel({ route, workspace }: ViewProps): Input | undefined {
  const models = ofKinds(workspace.inputs, "model");
  return models.find(({ name }) => name === route.model) ?? models.at(-1);
}

function queryOf(props: ViewProps): Query<"audit"> {
  const { route, workspace, catalogue } = props;
  const model = chosenModel(props);
  const library = workspace.libraries.find(({ name }) => name === route["audited-library"]);
  return {
    command: "audit",
    named: { ...tablesOf(props), model: model ? [operandOf(model)] : [] },
    options: {
      ...deviceOptions(chosenDevice(props), catalogue),
      overrideDevice: route.override === SWITCHED_ON,
      library: library?.name ?? bundledLibrary(props),
      policy: policyAmong(route["audited-policy"], workspace.libraries),
      ...libraryOptions(props),
      ...sheetOptions(route),
      ...(model && { tp: route.tp, tokens: route.tokens }),
    },
    detail: { worst: WORST_SHOWN, by: "time" },
    operands: ofKinds(workspace.inputs, "log", "trace").map(operandOf),
  };
}

function ModelControls(props: ViewProps): JSX.Element | null {
  const { route, edit, workspace } = props;
  const model = chosenModel(props);
  const names = ofKinds(workspace.inputs, "model").map(({ name }) => name);
  return !model ? null : (
    <>
      {names.length > 1 && (
        <Choice
          label="Model"
          value={model.name}
          options={names}
          onChange={(name) => edit({ model: name })}
        />
      )}
      <RoutedText route={route} edit={edit} name="tp" label="Ranks" placeholder="1" isNumber />
      <RoutedText route={route} edit={edit} name="tokens" label="Tokens" placeholder="1,32,2048" />
    </>
  );
}

/** A library's example may be of a rare part, which would be a poor guess at the user's GPU. */
function withLikelyDevice(props: ViewProps): ViewProps {
  const { route, library, catalogue } = props;
  const likely = largestProduct(library.example?.arch, catalogue);
  return route.device || !likely
    ? props
    : { ...props, route: { ...route, device: likely.product } };
}

export function WorkloadView(given: ViewProps): JSX.Element {
  const props = withLikelyDevice(given);
  const { route, edit, workspace } = props;
  const { value: audit, warnings = [], query } = useJob(auditing, queryOf(props));
  const routed = { route, edit };
  const hasLogs = ofKinds(workspace.inputs, "log", "trace").length > 0;
  return (
    <section class="stack" aria-label="Workload">
      <div class="toolbar">
        <DeviceControls {...props} />
        <ModelControls {...props} />
        {workspace.libraries.length > 1 && (
          <RoutedChoice
            {...routed}
            name="audited-library"
            label="Library"
            unset="each problem's own"
            options={libraryChoices(props)}
          />
        )}
        <RoutedChoice
          {...routed}
          name="audited-policy"
          label="Policy"
          unset="usual"
          options={policyNames(workspace.libraries)}
        />
        {(hasLogs || route.override) && (
          <RoutedFlag {...routed} name="override" label="Even where a file names its GPU" />
        )}
      </div>
      <div class="folds">
        <SheetControls {...props} />
        <LibraryOptions {...props} asked={workspace.libraries} />
      </div>
      {!given.route.device && (
        <p class="notice hint">
          Where the files name no GPU, this assumes {chosenDevice(props).device}. Choose yours
          above.
        </p>
      )}
      <JobNotice job={auditing} doing="Auditing" />
      {audit && <Results {...props} audit={audit} warnings={warnings} />}
      <Command query={query} />
    </section>
  );
}
