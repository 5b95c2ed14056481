/** What was skipped, ignored and assumed while logs were read. */
import type { JSX } from "preact";
import type { Reading } from "tunedb";
import { Warnings } from "../parts/notices";
import { Prose } from "../parts/text";
import { counted } from "../words";

interface ReadingProps {
  reading: Reading;
  /** Which of two it is. */
  side?: string;
}

function Skipped({ reading, side }: ReadingProps): JSX.Element | null {
  return reading.skipped === 0 ? null : (
    <details class="warnings">
      <summary>
        {counted(reading.skipped, "record")} skipped {side}
      </summary>
      <ul>
        {reading.skipped_examples.map(({ count, reason, file, line, text }) => (
          <li key={reason}>
            {count}: <Prose text={reason} /> {file && line && `(${file}:${line})`}
            <br />
            <code>{text}</code>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function ReadingNotices(props: ReadingProps): JSX.Element {
  const { reading, side = "" } = props;
  return (
    <>
      {reading.warnings.length > 0 && (
        <ul class="notice caveats">
          {reading.warnings.map((warning) => (
            <li key={warning}>
              <Prose text={warning} />
            </li>
          ))}
        </ul>
      )}
      <Warnings title={`Assumed or ignored ${side}`.trim()} texts={reading.notes} />
      <Skipped {...props} />
    </>
  );
}
