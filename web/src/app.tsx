import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CoverageView } from "./coverage/coverage-view";
import { DiffView } from "./diff/diff-view";
import type { NamedBlob, Upload } from "./engine/blobs";
import type { Catalogue } from "./engine/service";
import { FindingsView } from "./findings/findings-view";
import { MapView } from "./map/map-view";
import { MeasurementsView } from "./measurements/measurements-view";
import { addFiles } from "./parts/files";
import { PickView } from "./pick/pick-view";
import { linkTo, readRoute, useRoute } from "./route";
import { SourceBar } from "./sources/source-bar";
import { NoTables, SourceNotices } from "./sources/source-notices";
import { useDrop } from "./sources/use-drop";
import { useSources } from "./sources/use-sources";
import type { Workspace } from "./sources/workspace";
import { ThemeSwitch } from "./theme-switch";
import type { FileSet, PageProps, ViewProps } from "./view";
import { WorkloadView } from "./workload/workload-view";

interface View {
  name: string;
  title: string;
  Component: ComponentType<PageProps>;
  /** What dropped files are taken for, if not for tables. */
  takes?: "logs" | "measurements";
}

function needingTables(Component: ComponentType<ViewProps>): ComponentType<PageProps> {
  return (props) => {
    const { libraries } = props.sources.workspace;
    const library = libraries.find(({ name }) => name === props.route.library) ?? libraries[0];
    return library ? <Component {...props} library={library} /> : <NoTables {...props} />;
  };
}

const VIEWS: [View, ...View[]] = [
  { name: "coverage", title: "Coverage", Component: needingTables(CoverageView) },
  { name: "pick", title: "Pick", Component: needingTables(PickView) },
  { name: "map", title: "Pick map", Component: needingTables(MapView) },
  { name: "workload", title: "Workload", Component: needingTables(WorkloadView), takes: "logs" },
  {
    name: "measurements",
    title: "Measurements",
    Component: MeasurementsView,
    takes: "measurements",
  },
  { name: "diff", title: "Diff", Component: needingTables(DiffView) },
  { name: "findings", title: "Findings", Component: needingTables(FindingsView) },
];

/** A digit opens its view, and a slash goes to the view's first text field. */
function followShortcut(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches(
    "textarea, select, dialog *, input:not([type=checkbox], [type=file], [type=range])",
  );
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  const view = VIEWS[Number(event.key) - 1];
  if (view) {
    location.hash = linkTo({ ...readRoute(), view: view.name });
  } else if (event.key === "/") {
    event.preventDefault();
    (
      document.querySelector<HTMLElement>("main textarea") ??
      document.querySelector<HTMLElement>("main input[inputmode=text]")
    )?.focus();
  }
}

function useFileSet(): FileSet {
  const [files, set] = useState<NamedBlob[]>([]);
  return { files, set };
}

export function App({
  catalogue,
  initialWorkspace,
}: {
  catalogue: Catalogue;
  initialWorkspace: Workspace;
}): JSX.Element {
  const [route, edit] = useRoute();
  const sources = useSources(initialWorkspace, edit);
  const props: PageProps = {
    route,
    edit,
    catalogue,
    sources,
    logs: useFileSet(),
    measurements: useFileSet(),
  };
  const view = VIEWS.find(({ name }) => name === route.view) ?? VIEWS[0];
  const takes =
    view.takes === "logs" && sources.workspace.libraries.length === 0 ? undefined : view.takes;
  const isDragging = useDrop((dropped: Promise<Upload[]>) =>
    takes ? dropped.then((uploads) => addFiles(props[takes], uploads)) : sources.add(dropped),
  );
  useEffect(() => addEventListener("keydown", followShortcut), []);
  useEffect(() => {
    document.title = `${view.title} · tunedb`;
  }, [view]);
  return (
    <>
      <header class="top">
        <h1>tunedb</h1>
        <nav aria-label="Views">
          {VIEWS.map(({ name, title }, position) => (
            <a
              key={name}
              href={linkTo({ ...route, view: name })}
              title={`Key ${position + 1}`}
              aria-keyshortcuts={String(position + 1)}
              aria-current={name === view.name ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <SourceBar sources={sources} />
        <ThemeSwitch />
      </header>
      <main class="stack">
        <SourceNotices {...props} showsTables={view.takes !== "measurements"} />
        <view.Component {...props} />
      </main>
      {isDragging && (
        <div class="drop-target">
          Drop {takes ?? "tables or a checkout"}. Nothing leaves this page.
        </div>
      )}
    </>
  );
}
