// Results of format 1 held a kata's whole report as one piece of HTML, with an <li> per step.
export function upgraded(results) {
  if (results?.format !== 1) return results;
  const views = Object.entries(results.views).map(([lang, { report, progress }]) => {
    const rows = new DOMParser().parseFromString(report, "text/html").querySelectorAll("[data-step]");
    const run = [...rows].filter((row) => row.dataset.status !== "elsewhere");
    return [lang, { progress, steps: Object.fromEntries(run.map((row) => [row.dataset.step, view(row)])) }];
  });
  return { ...results, views: Object.fromEntries(views) };
}

function view(row) {
  for (const control of row.querySelectorAll(".hint, .actions")) control.remove();
  return {
    status: row.dataset.status,
    label: row.querySelector("small").textContent.split(",")[0],
    html: row.querySelector("details > div")?.innerHTML ?? "",
  };
}
