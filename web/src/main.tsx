import { render } from "preact";
import { App } from "./app";
import { resident } from "./engine/client";
import { openEmbedded } from "./sources/workspace";
import "./styles/index.css";

const root = document.getElementById("app") as HTMLElement;
Promise.all([resident.call("catalogue"), openEmbedded()]).then(
  ([catalogue, workspace]) =>
    render(<App catalogue={catalogue} initialWorkspace={workspace} />, root),
  (error: Error) =>
    render(<p role="alert">The dashboard could not start: {error.message}</p>, root),
);
