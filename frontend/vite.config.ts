import { defineConfig } from "vite";

export default defineConfig({
  base: "/static/dramatis/",
  build: {
    outDir: "../annotator/config/static/dramatis",
    emptyOutDir: true,
    // The first with :dir(), which older targets turn into a guess from the language.
    cssTarget: ["chrome120", "firefox121", "safari16.4"],
    modulePreload: { polyfill: false },
    rolldownOptions: { input: ["index.html", "annotate.html", "adjudicate.html"] },
  },
});
