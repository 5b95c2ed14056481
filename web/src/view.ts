import type { Library } from "tunedb";
import type { Catalogue } from "./engine/service";
import type { Workspace } from "./inputs/shelf";
import type { Route } from "./route";

/** What a view that needs no tables is given. */
export interface PageProps {
  route: Route;
  edit(changes: Route): void;
  catalogue: Catalogue;
  workspace: Workspace;
}

/** What the other views are given. */
export interface ViewProps extends PageProps {
  library: Library;
}
