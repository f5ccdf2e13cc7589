import { defineConfig } from "vite";

export default defineConfig({
  base: "/static/dramatis/",
  build: {
    outDir: "../annotator/config/static/dramatis",
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: ["index.html", "annotate.html", "adjudicate.html"] },
  },
});
