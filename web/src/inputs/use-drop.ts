import { useLayoutEffect, useState } from "preact/hooks";
import type { Upload } from "../engine/blobs";
import { uploadsOfDrop } from "./uploads";

/** Lets files be dropped anywhere on the page. Returns whether some are being dragged over it. */
export function useDrop(onDrop: (uploads: Promise<Upload[]>) => void): boolean {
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
