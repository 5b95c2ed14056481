import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { Catalogue } from "./engine/service";
import { useStore } from "./engine/store";
import { routeOfInputs } from "./inputs/address";
import { arrivals } from "./inputs/arrivals";
import { type Input, ofKinds } from "./inputs/input";
import { AddButtons, InputBar } from "./inputs/input-bar";
import { InputNotices } from "./inputs/input-notices";
import { shelf } from "./inputs/shelf";
import { useDrop } from "./inputs/use-drop";
import { OptionNames } from "./parts/text";
import { linkTo, type Route, readRoute, useRoute } from "./route";
import { ThemeSwitch } from "./theme-switch";
import { usePlace } from "./use-place";
import { VIEWS, viewNamed } from "./views";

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

/** New files are shown: the latest two are compared, and a view that reads them is opened. */
function showAdded(added: Input[], edit: (changes: Route) => void): void {
  const hasTables = ofKinds(added, "tables").length > 0;
  edit(hasTables ? { old: undefined, new: undefined } : { before: undefined, after: undefined });
  const reader = [viewNamed(readRoute().view), ...VIEWS].find(({ reads = [] }) =>
    added.some(({ kind }) => reads.includes(kind)),
  );
  if (reader && reader !== viewNamed(readRoute().view)) {
    location.hash = linkTo({ ...readRoute(), view: reader.name });
  }
}

export function App({ catalogue }: { catalogue: Catalogue }): JSX.Element {
  const [route, edit] = useRoute();
  const workspace = useStore(shelf);
  const props = { route, edit, catalogue, workspace };
  const view = viewNamed(route.view);
  const isDragging = useDrop((uploads) => arrivals.add(uploads));
  const optionNames = useMemo(
    () => workspace.libraries.flatMap(({ options }) => options.map(({ name }) => name)),
    [workspace.libraries],
  );
  usePlace();
  useLayoutEffect(() => {
    const wanted = routeOfInputs(route, workspace);
    if (wanted.sources !== route.sources || wanted.without !== route.without) {
      edit(wanted);
    }
  }, [route, workspace]);
  useEffect(() => {
    addEventListener("keydown", followShortcut);
    arrivals.onAdded = (added) => showAdded(added, edit);
  }, []);
  useEffect(() => {
    document.title = `${view.title} · tunedb`;
  }, [view]);
  return (
    <OptionNames.Provider value={optionNames}>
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
        <AddButtons />
        <ThemeSwitch />
      </header>
      <main class="stack">
        <InputBar workspace={workspace} />
        <InputNotices {...props} />
        <view.Component {...props} />
      </main>
      {isDragging && (
        <div class="drop-target">Drop tables, logs or results. Nothing leaves this page.</div>
      )}
    </OptionNames.Provider>
  );
}
