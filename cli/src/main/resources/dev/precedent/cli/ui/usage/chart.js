// Draws stacked bars in the colours of the current theme.
import { loadChart } from "../libraries.js";

/**
 * @typedef {object} Bars
 * @property {string[]} labels
 * @property {{ label: string, data: number[] }[]} series each takes the colour of the class series-INDEX
 * @property {(value: number) => string} format
 * @property {(bar: number, series: number) => void} choose called on a click
 */

/**
 * The chart lasts until the signal is aborted.
 * @param {HTMLCanvasElement} canvas
 * @param {Bars} bars
 * @param {AbortSignal} signal
 */
export async function drawBars(canvas, bars, signal) {
  const Chart = await loadChart();
  if (signal.aborted) {
    return;
  }
  const draw = () => {
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, configuration(canvas, bars));
  };
  draw();
  addEventListener("theme", draw, { signal });
  signal.addEventListener("abort", () => Chart.getChart(canvas)?.destroy());
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Bars} bars
 * @returns {import("chart.js").ChartConfiguration<"bar">}
 */
function configuration(canvas, { labels, series, format, choose }) {
  const { color, borderTopColor: line } = getComputedStyle(canvas);
  const datasets = series.map((one, index) => ({
    ...one,
    backgroundColor: getComputedStyle(document.querySelector(`.series-${index}`) ?? canvas).color,
    maxBarThickness: 48,
  }));
  return {
    type: "bar",
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      scales: {
        x: { stacked: true, grid: { display: false }, border: { color: line }, ticks: { color, maxRotation: 0, autoSkipPadding: 24 } },
        y: {
          stacked: true,
          grid: { color: line },
          border: { display: false },
          ticks: { color, maxTicksLimit: 6, callback: (value) => format(Number(value)) },
        },
      },
      plugins: {
        legend: { display: false },
        tooltip: { callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${format(Number(raw))}` } },
      },
      onHover: (_event, elements) => canvas.classList.toggle("pointing", elements.length > 0),
      // Leaving the view destroys the chart, which must first finish with the click.
      onClick: (_event, [bar]) => bar && setTimeout(() => choose(bar.index, bar.datasetIndex)),
    },
  };
}
