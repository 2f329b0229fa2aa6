// third_party/preact/preact.min.js runs before every page's script, and defines this.
declare const preact: typeof import("preact");
