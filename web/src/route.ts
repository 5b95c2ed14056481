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

const RETRY_MILLISECONDS = 1000;

/** Browsers limit how often the URL may change, and fast typing passes that limit. */
let unwritten: Route | undefined;
let retry: number | undefined;

function routeInUrl(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function readRoute(): Route {
  return unwritten ?? routeInUrl();
}

function writeUrl(): void {
  clearTimeout(retry);
  if (unwritten !== undefined && linkTo(unwritten) !== linkTo(routeInUrl())) {
    retry = window.setTimeout(writeUrl, RETRY_MILLISECONDS);
    history.replaceState(null, "", linkTo(unwritten));
  }
  if (unwritten !== undefined && linkTo(unwritten) === linkTo(routeInUrl())) {
    unwritten = undefined;
  }
}

/** Following a link adds to the history; the returned function edits the current entry. */
export function useRoute(): [Route, (changes: Route) => void] {
  const [route, setRoute] = useState(readRoute);
  useEffect(() => {
    function follow(): void {
      unwritten = undefined;
      setRoute(readRoute());
    }
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  function edit(changes: Route): void {
    const edited = Object.entries({ ...readRoute(), ...changes });
    unwritten = Object.fromEntries(edited.filter(([, value]) => value !== undefined));
    setRoute(unwritten);
    writeUrl();
  }
  return [route, edit];
}
