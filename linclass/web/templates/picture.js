// Draws the numbered paths that pictures.py writes. A path that stays from one picture to the next is not touched.
class Picture {
  constructor(svg) {
    this.svg = svg;
    this.drawn = new Map();
  }

  draw({ size, label, order, paths }, allPaths = paths) {
    const { svg } = this;
    const viewBox = `0 0 ${size[0]} ${size[1]}`;
    if (svg.getAttribute("viewBox") !== viewBox) svg.setAttribute("viewBox", viewBox);
    svg.ariaLabel = label;
    const wanted = new Map(order.map((number) => [number, (!paths[number] && this.drawn.get(number)) || this.make(allPaths[number])]));
    for (const [number, path] of this.drawn) if (wanted.get(number) !== path) path.remove();
    let next = svg.firstChild;
    for (const path of wanted.values()) {
      if (path === next) next = next.nextSibling;
      else svg.insertBefore(path, next);
    }
    this.drawn = wanted;
  }

  make([data, style]) {
    const path = document.createElementNS(this.svg.namespaceURI, "path");
    path.setAttribute("d", data);
    path.style.cssText = style;
    return path;
  }
}
