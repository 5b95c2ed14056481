/** The views, in the order of their keys. */
import type { ComponentType } from "preact";
import { chosenLibrary } from "./asking";
import { CompareView } from "./compare/compare-view";
import { CoverageView } from "./coverage/coverage-view";
import { DiffView } from "./diff/diff-view";
import { FindingsView } from "./findings/findings-view";
import { isUnread, type Kind } from "./inputs/input";
import { BundledHint, NoTables } from "./inputs/input-notices";
import { MapView } from "./map/map-view";
import { MeasurementsView } from "./measurements/measurements-view";
import { Empty } from "./parts/notices";
import { PickView } from "./pick/pick-view";
import { linkTo } from "./route";
import type { PageProps, ViewProps } from "./view";
import { FrontDoor, hasWorkload } from "./workload/front-door";
import { WorkloadView } from "./workload/workload-view";

export interface View {
  name: string;
  title: string;
  Component: ComponentType<PageProps>;
  /** The kinds of input that it reads, beside tables. */
  reads?: Kind[];
}

/** Only a pick can be had from an installed library that is still being read. */
function needingTables(Component: ComponentType<ViewProps>): ComponentType<PageProps> {
  return (props) => {
    const library = chosenLibrary(props);
    if (!library) {
      return <NoTables />;
    }
    if (Component !== PickView && props.workspace.sources.some(isUnread)) {
      return (
        <Empty title="The tables are still being read">
          <p>
            <a href={linkTo({ ...props.route, view: "pick" })}>Pick</a> can answer already.
          </p>
        </Empty>
      );
    }
    return (
      <>
        <BundledHint {...props} />
        <Component {...props} library={library} />
      </>
    );
  };
}

const Workload = needingTables(WorkloadView);

export const VIEWS: [View, ...View[]] = [
  {
    name: "workload",
    title: "Workload",
    Component: (props) => (hasWorkload(props) ? <Workload {...props} /> : <FrontDoor {...props} />),
    reads: ["log", "trace", "model"],
  },
  { name: "compare", title: "Compare", Component: CompareView, reads: ["log", "trace"] },
  { name: "coverage", title: "Coverage", Component: needingTables(CoverageView) },
  { name: "pick", title: "Pick", Component: needingTables(PickView) },
  { name: "map", title: "Pick map", Component: needingTables(MapView) },
  {
    name: "measurements",
    title: "Measurements",
    Component: MeasurementsView,
    reads: ["measurements", "tuner-results"],
  },
  { name: "diff", title: "Diff", Component: needingTables(DiffView), reads: ["measurements"] },
  {
    name: "findings",
    title: "Findings",
    Component: needingTables(FindingsView),
    reads: ["measurements"],
  },
];

export function viewNamed(name: string | undefined): View {
  return VIEWS.find((view) => view.name === name) ?? VIEWS[0];
}
