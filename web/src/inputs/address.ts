/** The address names the page's inputs, whichever entry of the history it came from. */
import { joined, listIn, type Route } from "../route";
import { cameWithPage } from "./input";
import { linkNameOf, shelf, type Workspace } from "./shelf";

/** It also keeps those that a link named, until they are loaded or dismissed. */
export function routeOfInputs(route: Route, { inputs, leftOut }: Workspace): Route {
  const wanted = listIn(route.sources).filter((name) => !shelf.removedNames.has(name));
  const loaded = inputs.filter((input) => !cameWithPage(input)).map(linkNameOf);
  return {
    sources: joined([...new Set([...wanted, ...loaded])]),
    without: joined(leftOut.map(({ name }) => name)),
  };
}
