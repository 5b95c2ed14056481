import type { Library } from "tunedb";
import type { Catalogue, Workspace } from "./engine/service";
import type { Route } from "./route";

/** What every view is given. */
export interface ViewProps {
  route: Route;
  edit(changes: Route): void;
  catalogue: Catalogue;
  workspace: Workspace;
  library: Library;
}
