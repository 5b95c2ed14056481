import type { JSX } from "preact";
import { CoverageView } from "./coverage/coverage-view";
import type { Catalogue, Workspace } from "./engine/service";
import { PickView } from "./pick/pick-view";
import { chosenLibrary, linkTo, useRoute } from "./route";
import { SourceBar, SourceNotices, Welcome } from "./sources/source-bar";
import { useSources } from "./sources/use-sources";

const VIEWS = [
  { name: "coverage", title: "Coverage", Component: CoverageView },
  { name: "pick", title: "Pick", Component: PickView },
] as const;

interface AppProps {
  catalogue: Catalogue;
  initialWorkspace: Workspace;
}

export function App({ catalogue, initialWorkspace }: AppProps): JSX.Element {
  const [route, edit] = useRoute();
  const sources = useSources(initialWorkspace);
  const { workspace } = sources;
  const view = VIEWS.find(({ name }) => name === route.view) ?? VIEWS[0];
  const library = chosenLibrary(route, workspace.libraries);
  return (
    <>
      <header class="top">
        <h1>tunedb</h1>
        <nav aria-label="Views">
          {VIEWS.map(({ name, title }) => (
            <a
              key={name}
              href={linkTo({ ...route, view: name })}
              aria-current={name === view.name ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <SourceBar sources={sources} />
      </header>
      <main>
        <SourceNotices sources={sources} />
        {library ? (
          <view.Component {...{ route, edit, catalogue, workspace, library }} />
        ) : (
          <Welcome />
        )}
      </main>
      {sources.isDragging && (
        <div class="drop-target">Drop tables or a checkout. Nothing leaves this page.</div>
      )}
    </>
  );
}
