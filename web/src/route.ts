/** The view and the query live in the URL's fragment, so that reload, Back and links work. */
import { useEffect, useState } from "preact/hooks";
import type { Library, QueryOptions } from "tunedb";

/** Besides `view`, `device`, `cus`, `library`, `policy` and `problem`: libraries' options by name. */
export type Route = Record<string, string | undefined>;

/** The value of a library's switch when it is on. */
export const SWITCHED_ON = "on";

export function linkTo(route: Route): string {
  const entries = Object.entries(route).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  return `#${new URLSearchParams(entries)}`;
}

function readRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** Following a link adds to the history; the returned function edits the current entry. */
export function useRoute(): [Route, (changes: Route) => void] {
  const [route, setRoute] = useState(readRoute);
  useEffect(() => {
    const follow = (): void => setRoute(readRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  function edit(changes: Route): void {
    history.replaceState(null, "", linkTo({ ...readRoute(), ...changes }));
    setRoute(readRoute());
  }
  return [route, edit];
}

export function chosenLibrary(route: Route, libraries: Library[]): Library | undefined {
  return libraries.find(({ name }) => name === route.library) ?? libraries[0];
}

export function queryOptions(route: Route, library: Library): QueryOptions {
  const settings = library.options.map(({ name, value }) => [
    name,
    value === null ? route[name] === SWITCHED_ON : route[name] || undefined,
  ]);
  return {
    library: library.name,
    policy: route.policy || undefined,
    libraryOptions: Object.fromEntries(settings),
  };
}
