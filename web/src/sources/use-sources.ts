import { useLayoutEffect, useState } from "preact/hooks";
import { call } from "../engine/client";
import type { Upload, Workspace } from "../engine/service";
import { uploadsOfDrop } from "./uploads";

export interface Sources {
  workspace: Workspace;
  isDragging: boolean;
  isLoading: boolean;
  failure: string | undefined;
  add(uploads: Upload[] | Promise<Upload[]>): void;
  remove(id: number): void;
  dismissFailure(): void;
}

/** Lets files be dropped anywhere on the page. Returns whether some are being dragged over it. */
function useDrop(onDrop: (uploads: Promise<Upload[]>) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    function follow(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) {
        return;
      }
      event.preventDefault();
      setDragging(
        event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null),
      );
      if (event.type === "drop") {
        onDrop(uploadsOfDrop(event.dataTransfer));
      }
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, follow, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onDrop]);
  return isDragging;
}

export function useSources(initialWorkspace: Workspace): Sources {
  const [workspace, setWorkspace] = useState(initialWorkspace);
  const [isLoading, setLoading] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function add(pending: Upload[] | Promise<Upload[]>): Promise<void> {
    setLoading(true);
    setFailure(undefined);
    try {
      const uploads = await pending;
      const [first] = uploads;
      if (first) {
        setWorkspace(
          await call("add", uploads.length === 1 ? first.name : `${uploads.length} files`, uploads),
        );
      }
    } catch (error) {
      setFailure((error as Error).message);
    }
    setLoading(false);
  }

  return {
    workspace,
    isDragging: useDrop(add),
    isLoading,
    failure,
    add,
    remove: (id) => call("remove", id).then(setWorkspace),
    dismissFailure: () => setFailure(undefined),
  };
}
