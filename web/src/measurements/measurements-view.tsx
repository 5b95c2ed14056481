import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { CoverOptions, Sheet } from "tunedb";
import { Job } from "../engine/job";
import { useJob } from "../engine/outcomes";
import type { Operand } from "../engine/query";
import type { Answered } from "../engine/service";
import { ofKinds, operandOf } from "../inputs/input";
import { Command } from "../parts/command";
import { Choice, RoutedChoice, RoutedFlag, RoutedText } from "../parts/fields";
import { Chooser } from "../parts/files";
import { Empty, JobNotice, Warnings } from "../parts/notices";
import { SWITCHED_ON } from "../route";
import type { PageProps } from "../view";
import { filterOf } from "../words";
import { Curves } from "./curves";
import { Failures } from "./failures";
import { Generator } from "./generator";
import { HeatMap } from "./heat-map";
import { Winners } from "./winners";

const MOST_FAILURES = 50_000;

const reading = new Job<Answered<"timings">>();
const evaluating = new Job<Answered<"eval">>();

type SheetProps = PageProps & { sheet: Sheet; operands: Operand[]; options: CoverOptions };

function Lengths(props: SheetProps): JSX.Element {
  const { operands, sheet, options } = props;
  const { value, warnings, query } = useJob(evaluating, { command: "eval", options, operands });
  const table = value?.tables.find((each) =>
    (["arch", "cus", "product", "kernel", "operation", "type"] as const).every(
      (key) => each[key] === sheet[key],
    ),
  );
  return (
    <div class="card stack">
      <h3>
        List length against lost speed{" "}
        <span class="quiet">on problems held out of each method's training</span>
      </h3>
      <JobNotice job={evaluating} doing="Evaluating" />
      <Warnings texts={warnings} isFolded />
      {table && <Curves {...props} table={table} />}
      <Command query={query} />
    </div>
  );
}

function SheetReport(props: SheetProps): JSX.Element {
  const { sheet, route } = props;
  const found = useMemo(() => {
    const passes = filterOf(route.measured);
    const [problems, failures] = [
      sheet.problems.filter(({ problem }) => passes(problem)),
      sheet.failures.filter(({ problem }) => passes(problem)),
    ];
    return { ...sheet, problems, failures };
  }, [sheet, route.measured]);
  return (
    <>
      <div class="halves">
        <HeatMap key={sheet.title} sheet={found} />
        <Lengths {...props} />
      </div>
      <Winners {...props} rows={found.problems} unit={sheet.unit} />
      <Failures {...props} rows={found.failures} />
    </>
  );
}

export function MeasurementsView(props: PageProps): JSX.Element {
  const { route, edit, workspace } = props;
  const operands = ofKinds(workspace.inputs, "measurements").map(operandOf);
  const {
    value: timings,
    warnings,
    query,
  } = useJob(
    reading,
    operands.length === 0
      ? undefined
      : { command: "timings", options: {}, detail: { failures: MOST_FAILURES }, operands },
  );
  if (ofKinds(workspace.inputs, "measurements", "tuner-results").length === 0) {
    return (
      <Empty title="Drop the worker's results here">
        <p>
          See every config on every problem, what failed and how long a list must be, and then build
          tables. The <code>.debug</code> files of rocMLIR's tuning runner work too, gzipped or not.
        </p>
        <pre>tunedb-worker --problems untuned.txt -o results.debug</pre>
        <Chooser label="Choose measurements" isPrimary />
      </Empty>
    );
  }
  const sheet = timings?.sheets.find(({ title }) => title === route.sheet) ?? timings?.sheets[0];
  const options = {
    th: route.th,
    predictor: route.predictor,
    noSplitk: route["no-splitk"] === SWITCHED_ON,
    allowEmulated: route.emulated === SWITCHED_ON,
  };
  return (
    <section class="stack" aria-label="Measurements">
      <div class="toolbar">
        {timings && sheet && (
          <Choice
            label="Timings of"
            value={sheet.title}
            options={timings.sheets.map(({ title }) => title)}
            onChange={(title) => edit({ sheet: title })}
          />
        )}
        <RoutedText
          route={route}
          edit={edit}
          name="measured"
          label="Find problems"
          placeholder="m=1024 k=4096"
        />
        <RoutedText
          route={route}
          edit={edit}
          name="th"
          label="Covers from"
          placeholder="0.93"
          isNumber
        />
        <RoutedChoice
          route={route}
          edit={edit}
          name="predictor"
          label="Predictor"
          unset="networks"
          options={["forest"]}
        />
        <RoutedFlag route={route} edit={edit} name="no-splitk" label="No split-K" />
        <RoutedFlag route={route} edit={edit} name="emulated" label="Allow emulated rows" />
      </div>
      <JobNotice job={reading} doing="Reading measurements" />
      <Warnings texts={warnings} />
      {sheet && <SheetReport {...props} sheet={sheet} operands={operands} options={options} />}
      <Command query={query} />
      <Generator {...props} options={options} />
    </section>
  );
}
