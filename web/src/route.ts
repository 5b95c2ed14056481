/** The view and the query live in the URL's fragment, so that reload, Back and links work. */
import { useEffect, useState } from "preact/hooks";

/** Each view names its own keys. Libraries' options go by their names. */
export type Route = Record<string, string | undefined>;

/** The value of a switch when it is on. */
export const SWITCHED_ON = "on";

export function linkTo(route: Route): string {
  const entries = Object.entries(route).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  return `#${new URLSearchParams(entries)}`;
}

export function readRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** Following a link adds to the history; the returned function edits the current entry. */
export function useRoute(): [Route, (changes: Route) => void] {
  const [route, setRoute] = useState(readRoute);
  useEffect(() => {
    const follow = (): void => setRoute(readRoute());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  function edit(changes: Route): void {
    history.replaceState(null, "", linkTo({ ...readRoute(), ...changes }));
    setRoute(readRoute());
  }
  return [route, edit];
}
