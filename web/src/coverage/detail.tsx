import type { JSX } from "preact";
import type { LibraryCoverage } from "tunedb";
import { deviceName } from "../words";
import { cellName, type Pointed } from "./matrix";

const MOST_NAMED = 16;

function Borrowers({ coverage, table }: { coverage: LibraryCoverage; table: string }): JSX.Element {
  const names = coverage.devices
    .filter(({ cells }) => cells.some((cell) => cell.table === table && cell.state === "borrowed"))
    .map(deviceName);
  const rest = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return (
    <p>
      <code>{table}</code>{" "}
      {names.length > 0
        ? `is borrowed by ${names.slice(0, MOST_NAMED).join(", ")}${rest}.`
        : "is borrowed by no device."}
    </p>
  );
}

interface DetailProps {
  coverage: LibraryCoverage;
  pointed: Pointed | undefined;
  table: string | null | undefined;
}

export function Detail({ coverage, pointed, table }: DetailProps): JSX.Element {
  return (
    <div class="detail" aria-live="polite">
      {pointed ? (
        <p>
          <strong>{cellName(pointed)}.</strong> {pointed.cell.reason}
        </p>
      ) : (
        <p class="quiet">
          Point at a cell to see where its table comes from, and who else uses it. Click it to ask
          for a pick.
        </p>
      )}
      {table && <Borrowers coverage={coverage} table={table} />}
    </div>
  );
}
