import type { BriefAnswer } from "tunedb";
import { linkToPick, routeOfDevice } from "../asking";
import type { Route } from "../route";
import type { ViewProps } from "../view";

/** A log may name its GPU as the driver does, which decides an engine's file. */
export function deviceOfRow({ catalogue }: ViewProps, row: BriefAnswer): Route {
  return routeOfDevice({ ...row, product: row.device_name ?? row.product }, catalogue);
}

export function linkToRow(props: ViewProps, row: BriefAnswer): string {
  return linkToPick(props, row, deviceOfRow(props, row));
}
