import { useRef, useState } from "preact/hooks";
import type { Upload } from "../engine/blobs";
import type { Engine } from "../engine/client";
import { Job } from "../engine/job";
import { type Route, readRoute } from "../route";
import { uploadOfUrl } from "./uploads";
import {
  type LoadedSource,
  nameOfMany,
  openWorkspace,
  type Workspace,
  withSource,
} from "./workspace";

export interface Sources {
  workspace: Workspace;
  /** When it fails, what was loaded stays as it is. */
  reading: Job<void>;
  /** The last files that were offered. */
  offered: Upload[];
  add(uploads: Upload[] | Promise<Upload[]>): void;
  addUrl(url: string): void;
  remove(source: LoadedSource): void;
}

/** The files of one drop, choice or URL. */
interface Offer {
  obtain(signal: AbortSignal): Upload[] | Promise<Upload[]>;
  url?: string;
}

/** A link lists the sources that its page does not bring along: each by its URL, or else its name. */
export function linkedSources(route: Route): string[] {
  return route.sources?.split("\n") ?? [];
}

export function linkNameOf({ url, name }: LoadedSource): string {
  return url ?? name;
}

const reading = new Job<void>();

export function useSources(initial: Workspace, edit: (changes: Route) => void): Sources {
  const [workspace, setWorkspace] = useState(initial);
  const [offered, setOffered] = useState<Upload[]>([]);
  const latest = useRef(initial.sources);
  const unread = useRef<Offer[]>([]);

  async function change(sources: LoadedSource[], dropped?: LoadedSource): Promise<void> {
    const opened = await openWorkspace(sources);
    latest.current = sources;
    setWorkspace(opened);
    const own = sources
      .filter(({ origin }) => origin === "files" || origin === "url")
      .map(linkNameOf);
    const wanted = linkedSources(readRoute()).filter(
      (name) => !dropped || name !== linkNameOf(dropped),
    );
    edit({ sources: [...new Set([...wanted, ...own])].join("\n") || undefined });
  }

  async function readOffer(offer: Offer, engine: Engine, signal: AbortSignal): Promise<void> {
    setOffered([]);
    const uploads = await offer.obtain(signal);
    if (uploads.length > 0) {
      setOffered(uploads);
      const paths = uploads.map(({ name }) => name);
      const imported = await engine.call("import", uploads);
      await change(
        withSource(latest.current, {
          ...imported,
          name: nameOfMany(paths),
          paths,
          origin: offer.url ? "url" : "files",
          url: offer.url,
          uploads,
        }),
      );
    }
  }

  /** Starting ends the run that is under way, so the new one takes over what that has left. */
  function read(offer: Offer): void {
    const offers = reading.state.phase === "running" ? [...unread.current, offer] : [offer];
    reading.start(async (engine, signal) => {
      for (const [position, each] of offers.entries()) {
        signal.throwIfAborted();
        unread.current = offers.slice(position);
        await readOffer(each, engine, signal);
      }
    });
  }

  return {
    workspace,
    reading,
    offered,
    add: (uploads) => read({ obtain: () => uploads }),
    addUrl: (url) => read({ obtain: async (signal) => [await uploadOfUrl(url, signal)], url }),
    remove: (source) =>
      change(
        latest.current.filter((other) => other !== source),
        source,
      ),
  };
}
