import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { LibraryCoverage } from "tunedb";
import { resident } from "../engine/client";
import { useResult } from "../engine/use-result";
import { Choice, RoutedFlag, RoutedText } from "../parts/fields";
import { Empty, Failure } from "../parts/notices";
import { LibraryChoice, PolicyChoice } from "../parts/query-controls";
import { libraryOptions } from "../query";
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

function Filters(props: Props): JSX.Element {
  const { route, edit, coverage } = props;
  const families = new Set(coverage.devices.map(({ family }) => family));
  return (
    <>
      <Choice
        label="Family"
        value={route.family ?? ""}
        options={[{ value: "", text: "all" }, ...families]}
        onChange={(family) => edit({ family: family || undefined })}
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
    </>
  );
}

/** Pointing changes a style rule, and so draws no cell again. */
function Grid(props: Props & { selection: Selection }): JSX.Element {
  const { coverage, route, selection } = props;
  const [pointed, setPointed] = useState<Pointed>();
  // A cell of an earlier matrix must not hide the table that the route names.
  useLayoutEffect(() => setPointed(undefined), [selection]);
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

function Report(props: Props): JSX.Element {
  const { coverage, route, catalogue, library } = props;
  const selection = useMemo(() => select(coverage, route, catalogue), [coverage, route]);
  return (
    <>
      <div class="headline">
        <h2>
          {library.title}: {counted(coverage.holes, "hole")}{" "}
          <span class="quiet">in {figure(coverage.holes + coverage.own)} cells</span>
        </h2>
        <Legend coverage={coverage} />
      </div>
      <div class="toolbar">
        <LibraryChoice {...props} />
        <PolicyChoice {...props} inForce={coverage.policy} />
        <Filters {...props} />
        <Pager {...props} selection={selection} />
      </div>
      {selection.columns.length > 0 ? (
        <Grid key={coverage.library} {...props} selection={selection} />
      ) : (
        <Empty title="Nothing passes the filters">
          <p>Clear a filter above to see more devices or types.</p>
        </Empty>
      )}
    </>
  );
}

export function CoverageView(props: ViewProps): JSX.Element {
  const { route, library, sources } = props;
  const archs = new Set(sources.workspace.sources.map((source) => source.arch));
  const [arch] = archs.size === 1 ? archs : [];
  const options = { ...libraryOptions(route, library), ...(arch !== undefined && { arch }) };
  const { value, failure } = useResult(
    () => resident.call("coverage", options),
    [JSON.stringify(options), sources.workspace],
  );
  const coverage = value?.libraries.find((each) => each.library === library.name);
  return (
    <section class="stack" aria-label="Coverage">
      <Failure text={failure}>
        <PolicyChoice {...props} />
      </Failure>
      {!failure &&
        (coverage ? (
          <Report {...props} coverage={coverage} />
        ) : (
          <progress aria-label="Working out coverage" />
        ))}
    </section>
  );
}
