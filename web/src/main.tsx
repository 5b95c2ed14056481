import { render } from "preact";
import { App } from "./app";
import { resident } from "./engine/client";
import { fillShelf } from "./inputs/start";
import { readRoute } from "./route";
import "./styles/index.css";

const root = document.getElementById("app") as HTMLElement;
Promise.all([resident.call("catalogue"), fillShelf(readRoute())]).then(
  ([catalogue]) => render(<App catalogue={catalogue} />, root),
  (error: Error) =>
    render(<p role="alert">The dashboard could not start: {error.message}</p>, root),
);
