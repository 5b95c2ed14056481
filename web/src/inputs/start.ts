/** Fills the shelf with what came with the page, and with what the browser has stored. */
import { listIn, type Route } from "../route";
import { arrivals } from "./arrivals";
import { embeddedSources } from "./embedded";
import { type Input, namedApart } from "./input";
import { makeInput, shelf } from "./shelf";
import { storedInputs } from "./storage";

export async function fillShelf(route: Route): Promise<void> {
  const [drafts, stored] = await Promise.all([
    embeddedSources(),
    storedInputs().catch((): Input[] => []),
  ]);
  const own: Input[] = [];
  for (const [rank, draft] of drafts.entries()) {
    own.push(namedApart(makeInput(draft, rank), own));
  }
  const isLeftOut = ({ name }: Input): boolean => listIn(route.without).includes(name);
  const used = own.filter((input) => !isLeftOut(input));
  const leftOut = own.filter(isLeftOut);
  for (const input of stored) {
    used.push(namedApart(input, [...used, ...leftOut]));
  }
  await shelf.fill(used, leftOut).catch(async ({ message }: Error) => {
    await shelf.fill(
      used.filter(({ isStored }) => !isStored),
      leftOut,
    );
    arrivals.refuse({ name: "The stored tables", reason: message });
    await shelf.forgetStored();
  });
}
