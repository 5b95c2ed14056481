import type { JSX } from "preact";
import type { CoverOptions, Evaluation, Sheet, Timings } from "tunedb";
import { Job, useJob } from "../engine/job";
import { Choice, RoutedFlag, RoutedText } from "../parts/fields";
import { addFiles, Chooser, FileChips } from "../parts/files";
import { Empty, JobNotice } from "../parts/notices";
import { SWITCHED_ON } from "../route";
import type { PageProps } from "../view";
import { Curves } from "./curves";
import { Failures } from "./failures";
import { Generator } from "./generator";
import { HeatMap } from "./heat-map";

const reading = new Job<Timings>();
const evaluating = new Job<Evaluation>();

function Lengths(props: PageProps & { sheet: Sheet; options: CoverOptions }): JSX.Element {
  const {
    measurements: { files },
    sheet,
    options,
  } = props;
  const { value } = useJob(evaluating, [files, JSON.stringify(options)], (engine) =>
    engine.call("evaluate", files, options),
  );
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
      <JobNotice job={evaluating} doing="Cross-validating" />
      {table && <Curves {...props} table={table} />}
    </div>
  );
}

export function MeasurementsView(props: PageProps): JSX.Element {
  const { route, edit, measurements } = props;
  const { files } = measurements;
  const { value: timings } = useJob(
    reading,
    [files],
    files.length === 0 ? undefined : (engine) => engine.call("timings", files),
  );
  if (files.length === 0) {
    return (
      <Empty title="Drop the worker's results here">
        <p>
          See every config on every problem, what failed and how long a list must be, and then build
          tables. The <code>.debug</code> files of rocMLIR's tuning runner work too, gzipped or not.
        </p>
        <pre>tunedb-worker --problems untuned.txt -o results.debug</pre>
        <Chooser
          label="Choose measurements"
          isPrimary
          onChoose={(uploads) => addFiles(measurements, uploads)}
        />
      </Empty>
    );
  }
  const sheet = timings?.sheets.find(({ title }) => title === route.sheet) ?? timings?.sheets[0];
  const options = {
    th: route.th,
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
          name="th"
          label="Covers from"
          placeholder="0.93"
          isNumber
        />
        <RoutedFlag route={route} edit={edit} name="no-splitk" label="No split-K" />
        <RoutedFlag route={route} edit={edit} name="emulated" label="Allow emulated rows" />
        <FileChips set={measurements} noun="measurements" />
      </div>
      <JobNotice job={reading} doing="Reading measurements" />
      {sheet && (
        <>
          <div class="halves">
            <HeatMap key={sheet.title} sheet={sheet} />
            <Lengths {...props} sheet={sheet} options={options} />
          </div>
          <Failures sheet={sheet} />
        </>
      )}
      <Generator {...props} options={options} />
    </section>
  );
}
