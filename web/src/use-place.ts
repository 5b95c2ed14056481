/** Back and Forward return to where the page and its tables were scrolled. */
import { useEffect } from "preact/hooks";

/** Offsets by a scrolled element's label; the page's own have none. */
type Place = Map<string, { left: number; top: number }>;

/** The result that makes the page long enough may come late. */
const MOST_WAIT_MS = 3000;

const places = new Map<unknown, Place>();
let current: Place = new Map();
let restoring: number | undefined;

function elementOf(label: string): Element | null {
  return label
    ? document.querySelector(`main [aria-label="${CSS.escape(label)}"]`)
    : document.scrollingElement;
}

function remember({ target }: Event): void {
  const label = target instanceof Element ? target.ariaLabel : "";
  const element = label === null ? null : elementOf(label);
  if (label !== null && element && restoring === undefined) {
    current.set(label, { left: element.scrollLeft, top: element.scrollTop });
  }
}

function stopRestoring(): void {
  cancelAnimationFrame(restoring ?? 0);
  restoring = undefined;
}

function restore(deadline: number): void {
  restoring = requestAnimationFrame((now) => {
    const missed = [...current].filter(([label, offsets]) => {
      const element = elementOf(label);
      element?.scrollTo(offsets);
      return !element || Math.abs(element.scrollTop - offsets.top) > 1;
    });
    restoring = undefined;
    if (missed.length > 0 && now < deadline) {
      restore(deadline);
    }
  });
}

function enter(): void {
  if (history.state === null) {
    history.replaceState(Math.random(), "");
  }
  current = places.get(history.state) ?? new Map([["", { left: 0, top: 0 }]]);
  places.set(history.state, current);
  stopRestoring();
  restore(performance.now() + MOST_WAIT_MS);
}

export function usePlace(): void {
  useEffect(() => {
    history.scrollRestoration = "manual";
    enter();
    addEventListener("hashchange", enter);
    addEventListener("scroll", remember, true);
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, stopRestoring, true);
    }
  }, []);
}
