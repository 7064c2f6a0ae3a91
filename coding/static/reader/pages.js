// One PDF on the screen, through PDF.js, and marks drawn on it. A box is [page, left, bottom, right, top] in the PDF's
// own points, so it does not depend on the zoom.
import { element } from "../dom.js";
import * as pdfjs from "../vendor/pdfjs/pdf.min.mjs";
// After the library, which it finds on `globalThis`.
import { EventBus, LinkTarget, PDFLinkService, PDFViewer } from "../vendor/pdfjs/pdf_viewer.mjs";

const LARGEST_FIT = 1.5;
const vendored = (path) => new URL(`../vendor/pdfjs/${path}`, import.meta.url).href;
pdfjs.GlobalWorkerOptions.workerSrc = vendored("pdf.worker.min.mjs");

// The left and right of the running text on the first pages, as fractions of the page's width.
async function textColumn(pdf) {
  const edges = [];
  for (let number = 1; number <= Math.min(pdf.numPages, 4); number++) {
    const page = await pdf.getPage(number);
    const viewport = page.getViewport({ scale: 1 });
    for (const { str, transform, width } of (await page.getTextContent()).items) {
      const [along, , , , left] = pdfjs.Util.transform(viewport.transform, transform);
      // Not line numbers, or a stamp up the margin.
      if (along > 0 && str.length > 10) edges.push([left / viewport.width, (left + width) / viewport.width]);
    }
  }
  if (edges.length < 20) return [0, 1];
  return [Math.max(0, Math.min(...edges.map(([left]) => left)) - 0.02), Math.min(1, Math.max(...edges.map(([, right]) => right)) + 0.02)];
}

export class Pages {
  #column = [0, 1];
  #marks = [];
  #task;
  #zoom;

  constructor(container, zoom, moved) {
    const eventBus = new EventBus();
    this.links = new PDFLinkService({ eventBus, externalLinkTarget: LinkTarget.BLANK, ignoreDestinationZoom: true });
    // With no scripting manager, a PDF's scripts never run. Its forms are drawn and cannot be filled in.
    const options = { annotationMode: pdfjs.AnnotationMode.ENABLE, annotationEditorMode: pdfjs.AnnotationEditorType.DISABLE };
    this.viewer = new PDFViewer({ container, eventBus, linkService: this.links, removePageBorders: true, ...options });
    this.links.setViewer(this.viewer);
    this.container = container;
    this.#zoom = zoom;
    eventBus.on("pagesinit", () => this.zoom(this.#zoom));
    // Drawing a page empties it first.
    eventBus.on("pagerender", ({ pageNumber }) => this.#drawMarks(pageNumber));
    eventBus.on("pagechanging", ({ pageNumber }) => moved(pageNumber));
    new ResizeObserver(() => this.zoom(this.#zoom)).observe(container);
  }

  // Resolves to false if another file was asked for meanwhile.
  async open(url) {
    this.viewer.setDocument(null);
    this.#task?.destroy();
    const task = (this.#task = pdfjs.getDocument({ url, wasmUrl: vendored("wasm/"), standardFontDataUrl: vendored("standard_fonts/") }));
    try {
      const pdf = await task.promise;
      const column = await textColumn(pdf).catch(() => [0, 1]);
      if (task !== this.#task) return false;
      this.#column = column;
      this.viewer.setDocument(pdf);
      this.links.setDocument(pdf);
      await this.viewer.pagesPromise;
    } catch (error) {
      if (task === this.#task) throw error;
    }
    return task === this.#task;
  }

  zoom(value) {
    this.#zoom = value;
    const first = this.viewer.getPageView(0);
    if (!first || !this.container.offsetParent) return;
    if (value !== "text") return void (this.viewer.currentScaleValue = value);
    // The margins scroll out of view, which on a laptop is what makes the type readable.
    const [left, right] = this.#column;
    const room = this.container.clientWidth;
    this.viewer.currentScale = Math.min(LARGEST_FIT, (room * first.scale) / (first.width * (right - left)));
    this.#centreText();
  }

  #centreText() {
    const { div } = this.viewer.getPageView(0);
    const [left, right] = this.#column;
    if (this.#zoom === "text") this.container.scrollLeft = div.offsetLeft + (div.offsetWidth * (left + right) - this.container.clientWidth) / 2;
  }

  // Each is {boxes, kind}.
  mark(marks) {
    if (JSON.stringify(marks) === JSON.stringify(this.#marks)) return;
    this.#marks = marks;
    for (let number = 1; number <= this.viewer.pagesCount; number++) this.#drawMarks(number);
  }

  // As fractions of the page's width and height, from its top left.
  #share([number, ...edges]) {
    const { viewport } = this.viewer.getPageView(number - 1);
    const [[x0, y0], [x1, y1]] = [edges.slice(0, 2), edges.slice(2)].map((point) => viewport.convertToViewportPoint(...point));
    const { width, height } = viewport;
    return { left: Math.min(x0, x1) / width, top: Math.min(y0, y1) / height, width: Math.abs(x1 - x0) / width, height: Math.abs(y1 - y0) / height };
  }

  #drawMarks(number) {
    const page = this.viewer.getPageView(number - 1)?.div;
    if (!page) return;
    for (const old of page.querySelectorAll(".pdf-mark")) old.remove();
    // One mark a box, since marks laid over each other grow dark.
    const marks = new Map();
    for (const { boxes, kind } of this.#marks) {
      for (const box of boxes.filter(([on]) => on === number)) {
        const style = Object.entries(this.#share(box)).map(([side, share]) => `${side}:${100 * share}%`).join(";");
        if (!marks.has(style)) marks.set(style, element("div", { class: "pdf-mark", style }));
        marks.get(style).classList.add(kind);
      }
    }
    page.append(...marks.values());
  }

  reveal({ page, boxes = [] }) {
    const [box] = boxes;
    const div = this.viewer.getPageView((box?.[0] ?? page) - 1)?.div;
    if (!div) return;
    if (!box) {
      this.viewer.currentPageNumber = page;
      return this.#centreText();
    }
    const { left, top, width } = this.#share(box);
    const { clientWidth, clientHeight } = this.container;
    const [from, across] = [div.offsetLeft + left * div.offsetWidth, width * div.offsetWidth];
    this.#centreText();
    const { scrollLeft } = this.container;
    const inView = from >= scrollLeft && from + across <= scrollLeft + clientWidth;
    this.container.scrollTo(
      inView ? scrollLeft : from - Math.max(16, (clientWidth - across) / 2),
      div.offsetTop + top * div.offsetHeight - clientHeight / 3,
    );
  }

  // The box of a rectangle on the screen.
  boxOf(number, { left, bottom, right, top }) {
    const { viewport, div } = this.viewer.getPageView(number - 1);
    const page = div.getBoundingClientRect();
    const point = (x, y) => viewport.convertToPdfPoint(((x - page.left) * viewport.width) / page.width, ((y - page.top) * viewport.height) / page.height);
    const [[x0, y0], [x1, y1]] = [point(left, bottom), point(right, top)];
    return [number, ...[Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)].map((edge) => Math.round(edge * 10) / 10)];
  }
}
