import type { Library } from "tunedb";
import type { NamedBlob } from "./engine/blobs";
import type { Catalogue } from "./engine/service";
import type { Route } from "./route";
import type { Sources } from "./sources/use-sources";

/** Files that one view reads, beside the tables. */
export interface FileSet {
  files: NamedBlob[];
  set(files: NamedBlob[]): void;
}

/** What a view that needs no tables is given. */
export interface PageProps {
  route: Route;
  edit(changes: Route): void;
  catalogue: Catalogue;
  sources: Sources;
  logs: FileSet;
  measurements: FileSet;
}

/** What the other views are given. */
export interface ViewProps extends PageProps {
  library: Library;
}
