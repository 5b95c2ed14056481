import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const KEY = "tunedb-theme";

/** Until it is pressed, the page follows the system. */
export function ThemeSwitch(): JSX.Element {
  const [theme, setTheme] = useState(() => localStorage.getItem(KEY));
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme ?? "";
  }, [theme]);
  function flip(): void {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    const next = isDark ? "light" : "dark";
    setTheme(next);
    localStorage.setItem(KEY, next);
  }
  return (
    <button
      type="button"
      class="theme"
      aria-label="Switch between light and dark"
      title="Light or dark"
      onClick={flip}
    >
      ◐
    </button>
  );
}
