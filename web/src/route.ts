/** The view and the query live in the URL's fragment, so that reload, Back and links work. */
import { useEffect, useState } from "preact/hooks";

/** Each view names its own keys. Libraries' options go by their names, which no view may use. */
export type Route = Record<string, string | undefined>;

/** The value of a switch when it is on. */
export const SWITCHED_ON = "on";

/** A key that lists names has one on each line. */
export function listIn(value: string | undefined): string[] {
  return value ? value.split("\n") : [];
}

export function joined(names: string[]): string | undefined {
  return names.join("\n") || undefined;
}

export function linkTo(route: Route): string {
  const entries = Object.entries(route).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  return `#${new URLSearchParams(entries)}`;
}

const RETRY_MILLISECONDS = 1000;
/** Changing the URL keeps the browser busy, so a typed problem gets its answer first. */
const ANSWER_MILLISECONDS = 30;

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
    history.replaceState(history.state, "", linkTo(unwritten));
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
    if (changes.problem === undefined) {
      writeUrl();
    } else {
      clearTimeout(retry);
      retry = window.setTimeout(writeUrl, ANSWER_MILLISECONDS);
    }
  }
  return [route, edit];
}
