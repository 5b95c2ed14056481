/** Keeps the tables that were added in the browser's own storage, so that they survive a reload. */
import type { Input } from "./input";
import { filesOf } from "./uploads";

const STORE = "tables";
/** Beyond this only the database is kept, and not the files that it was read from. */
const MOST_FILE_BYTES = 32 << 20;

interface Stored {
  /** Pages on file:// can share one storage. */
  page: string;
  input: Input;
}

function settled<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function transact<Value>(work: (store: IDBObjectStore) => IDBRequest<Value>): Promise<Value> {
  const opening = indexedDB.open("tunedb", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "input.id" });
  const database = await settled(opening);
  const transaction = database.transaction(STORE, "readwrite");
  const request = work(transaction.objectStore(STORE));
  return new Promise<Value>((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

/** Copies, because a browser may store a file as a reference that breaks when the file changes. */
async function copied({ uploads }: Input): Promise<Input["uploads"]> {
  const copy = async <File extends { blob: Blob }>(file: File): Promise<File> => ({
    ...file,
    blob: new Blob([await file.blob.arrayBuffer()]),
  });
  const bytes = filesOf(uploads).reduce((sum, { blob }) => sum + blob.size, 0);
  return Promise.all(
    (bytes > MOST_FILE_BYTES ? [] : uploads).map(async (upload) =>
      "files" in upload
        ? { ...upload, files: await Promise.all(upload.files.map(copy)) }
        : copy(upload),
    ),
  );
}

export async function store(input: Input): Promise<void> {
  const uploads = await copied(input);
  const stored: Stored = { page: location.pathname, input: { ...input, uploads, isStored: true } };
  await transact((tables) => tables.put(stored));
}

export async function storedInputs(): Promise<Input[]> {
  const all: Stored[] = await transact((tables) => tables.getAll());
  return all.filter(({ page }) => page === location.pathname).map(({ input }) => input);
}

export function forget({ id }: Input): Promise<void> {
  return transact((tables) => tables.delete(id));
}

/** Also those of other pages that share the storage. */
export function forgetAll(): Promise<void> {
  return transact((tables) => tables.clear());
}
