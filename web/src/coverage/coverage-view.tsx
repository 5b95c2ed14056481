import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { LibraryCoverage } from "tunedb";
import { libraryOptions, policyAmong, tablesOf } from "../asking";
import { useAnswer } from "../engine/outcomes";
import { Command } from "../parts/command";
import { Flag, RoutedChoice, RoutedFlag, RoutedText } from "../parts/fields";
import { Empty } from "../parts/notices";
import { LibraryChoice, LibraryOptions, PolicyChoice } from "../parts/query-controls";
import { QuickResult } from "../parts/quick-result";
import { SWITCHED_ON } from "../route";
import type { ViewProps } from "../view";
import { counted, figure } from "../words";
import { Detail } from "./detail";
import { Legend } from "./marks";
import { Matrix, type Pointed } from "./matrix";
import { type Selection, select } from "./selection";

type Props = ViewProps & { coverage: LibraryCoverage };

function Pager({
  edit,
  selection: { page, pageCount },
}: ViewProps & { selection: Selection }): JSX.Element | null {
  return pageCount < 2 ? null : (
    <span class="actions pager">
      <button
        type="button"
        aria-label="Previous columns"
        disabled={page === 0}
        onClick={() => edit({ page: String(page) })}
      >
        ‹
      </button>
      Columns: page {page + 1} of {pageCount}
      <button
        type="button"
        aria-label="Next columns"
        disabled={page + 1 === pageCount}
        onClick={() => edit({ page: String(page + 2) })}
      >
        ›
      </button>
    </span>
  );
}

function Filters(props: Props & { selection: Selection }): JSX.Element {
  const { route, edit, coverage } = props;
  const rareCount = coverage.columns.filter(({ is_rare }) => is_rare).length;
  const families = new Set(coverage.devices.map(({ family }) => family));
  return (
    <>
      <RoutedChoice
        route={route}
        edit={edit}
        name="architecture"
        label="Family"
        unset="all"
        options={[...families]}
      />
      <RoutedText
        route={route}
        edit={edit}
        name="devices"
        label="Devices"
        placeholder="gfx11, MI300"
      />
      <RoutedText
        route={route}
        edit={edit}
        name="kind"
        label="Operation and type"
        placeholder={`${coverage.columns[0]?.label ?? ""}`}
      />
      <RoutedFlag route={route} edit={edit} name="holes" label="Only with holes" />
      <RoutedFlag route={route} edit={edit} name="served" label="Only with tables" />
      {rareCount > 0 && (
        <Flag
          label={`Epilogues and rare types (${figure(rareCount)} columns)`}
          isOn={props.selection.hasRare}
          onChange={(isOn) =>
            edit({ rare: isOn ? SWITCHED_ON : undefined, table: undefined, page: undefined })
          }
        />
      )}
      <Pager {...props} />
    </>
  );
}

/** Pointing changes a style rule, and so draws no cell again. */
function Grid(props: Props & { selection: Selection }): JSX.Element {
  const { coverage, route, selection } = props;
  // A cell of an earlier matrix says nothing of this one.
  const [last, setLast] = useState<{ pointed: Pointed; selection: Selection }>();
  const pointed = last?.selection === selection ? last.pointed : undefined;
  const setPointed = (cell: Pointed): void => setLast({ pointed: cell, selection });
  const tableNumbers = useMemo(() => {
    const tables = new Set(
      coverage.devices.flatMap(({ cells }) => cells.map(({ table }) => table)),
    );
    return new Map([...tables].map((table, number) => [table, number]));
  }, [coverage]);
  const matrix = useMemo(
    () => <Matrix {...props} tableNumbers={tableNumbers} onPoint={setPointed} />,
    [selection],
  );
  const table = pointed ? pointed.cell.table : route.table;
  return (
    <>
      {table && (
        <style>{`.cell[data-table="${tableNumbers.get(table)}"] { box-shadow: 0 0 0 2px var(--accent); }`}</style>
      )}
      {matrix}
      <Detail coverage={coverage} pointed={pointed} table={table} />
    </>
  );
}

function Headline({ coverage, library }: Props): JSX.Element {
  const common = coverage.devices.flatMap(({ cells }) =>
    cells.filter((_, column) => !coverage.columns[column]?.is_rare),
  );
  const whole = `${counted(coverage.holes, "hole")} in ${figure(coverage.holes + coverage.own)} cells`;
  const holes = common.filter(({ state, copy_of }) => state !== "own" || copy_of).length;
  return (
    <div class="headline">
      <h2>
        {library.title}:{" "}
        {coverage.columns.some(({ is_rare }) => is_rare) ? (
          <>
            {counted(holes, "hole")} in {figure(common.length)} cells of common types{" "}
            <span class="quiet">({whole} of all)</span>
          </>
        ) : (
          whole
        )}
      </h2>
      <Legend coverage={coverage} />
    </div>
  );
}

export function CoverageView(props: ViewProps): JSX.Element {
  const { route, library, workspace, catalogue } = props;
  const archs = new Set(workspace.sources.map((source) => source.arch));
  const [arch] = archs.size === 1 ? archs : [];
  const policy = policyAmong(route.policy, [library]);
  const outcome = useAnswer({
    command: "coverage",
    named: tablesOf(props),
    options: { arch, library: library.name, policy, ...libraryOptions(props) },
  });
  const coverage = outcome.value?.libraries.find((each) => each.library === library.name);
  const selection = useMemo(
    () => coverage && select(coverage, route, catalogue),
    [coverage, route],
  );
  const shown = coverage && selection && { ...props, coverage, selection };
  return (
    <section class="stack" aria-label="Coverage">
      <div class="toolbar">
        <LibraryChoice {...props} />
        <PolicyChoice {...props} asked={policy} inForce={coverage?.policy} />
        {shown && <Filters {...shown} />}
      </div>
      <LibraryOptions {...props} asked={[library]} />
      <QuickResult outcome={{ ...outcome, value: coverage && outcome.value }}>
        {shown && <Headline {...shown} />}
        {shown &&
          (shown.selection.columns.length > 0 ? (
            <Grid key={library.name} {...shown} />
          ) : (
            <Empty title="Nothing passes the filters">
              <p>Clear a filter above to see more devices or types.</p>
            </Empty>
          ))}
        {shown && !outcome.failure && <Command query={outcome.query} />}
      </QuickResult>
    </section>
  );
}
