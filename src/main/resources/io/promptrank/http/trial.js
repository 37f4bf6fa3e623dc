"use strict";
// In a block, since the heat map's script has the global names.
{
  const SAMPLE = "Since Monday's firmware update the heat pump shows error E104, and the compressor stops after ten minutes. "
    + "The installer checked the refrigerant pressure and replaced the flow sensor, but the heat pump still gives no hot water. "
    + "Is a new compressor covered by the extended warranty?";
  const TYPES = { html: "text/html", htm: "text/html", md: "text/markdown", markdown: "text/markdown", json: "application/json" };
  // These would act on a terminal, or reorder what it shows.
  const UNSEEN = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

  const byId = id => document.getElementById(id);
  const form = document.querySelector("form");
  const command = document.querySelector("#call pre");
  let file = null;
  let pending = null;

  const quoted = word => `'${word.replaceAll("'", "'\\''")}'`;
  const octal = sign => [...new TextEncoder().encode(sign)].map(byte => `\\0${byte.toString(8).padStart(3, "0")}`).join("");
  const printed = text =>
    `printf %b ${quoted(text.replaceAll("\\", "\\\\").replace(UNSEEN, sign => sign === "\n" ? "\\n" : octal(sign)))}`;
  const isPlain = text => text.search(UNSEEN) < 0;
  const urlOf = route => new URL(`v1/${route}?top_k=${byId("count").valueAsNumber}`, location.origin + location.pathname).href;

  function curlLine() {
    const token = byId("token") ? ' -H "Authorization: Bearer $TOKEN"' : "";
    const curl = `curl ${quoted(urlOf("extract"))}${token} -H ${quoted(`Content-Type: ${contentType()}`)}`;
    const text = byId("text").value;
    if (file) return `${curl} --data-binary @- < ${isPlain(file.name) ? quoted(file.name) : `"$(${printed(file.name)})"`}`;
    return isPlain(text) ? `${curl} --data-raw ${quoted(text)}` : `${printed(text)} | ${curl} --data-binary @-`;
  }

  function contentType() {
    return `${byId("type").value}; charset=utf-8`;
  }

  async function extract() {
    pending?.abort();
    const { signal } = pending = new AbortController();
    const headers = { "Content-Type": contentType() };
    if (byId("token")) headers.Authorization = `Bearer ${byId("token").value.trim()}`;
    const line = curlLine();
    const start = performance.now();
    byId("result").ariaBusy = "true";
    byId("status").textContent = "Reading\u2026";
    try {
      const response = await fetch(urlOf("heatmap"), { method: "POST", headers, body: file ?? byId("text").value, signal });
      if (!response.ok) {
        const problem = await response.json().catch(() => ({ message: `Status ${response.status}.` }));
        signal.throwIfAborted();
        return display(null, problem.message);
      }
      const article = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("article");
      const title = article.querySelector("h2");
      if (title.textContent === "0") title.textContent = file?.name ?? "Your text";
      display(article);
      const found = article.querySelectorAll(".results > .phrases > li").length;
      byId("status").textContent = `${found} keyphrase${found === 1 ? "" : "s"} in ${Math.round(performance.now() - start)} ms`;
      command.textContent = line;
    } catch {
      if (!signal.aborted) display(null, "The request could not be made. Check that the service is running, and any token or file.");
    }
  }

  function display(article, problem = "") {
    close();
    byId("result").replaceChildren(article ?? "");
    byId("result").ariaBusy = "false";
    byId("problem").textContent = problem.charAt(0).toUpperCase() + problem.slice(1);
    byId("problem").hidden = !problem;
    byId("call").hidden = !article;
    byId("status").textContent = "";
    byId("copy").textContent = "Copy";
  }

  function use(chosenFile) {
    file = chosenFile;
    byId("text").hidden = Boolean(file);
    byId("chosen").hidden = !file;
    byId("chosen").firstElementChild.textContent = file?.name ?? "";
    byId("type").value = TYPES[file?.name.split(".").pop().toLowerCase()] ?? "text/plain";
    byId("file").value = "";
    if (file) form.requestSubmit();
  }

  function again() {
    if (file || byId("text").value.trim()) form.requestSubmit();
  }

  form.addEventListener("submit", event => {
    event.preventDefault();
    extract();
  });
  form.addEventListener("keydown", event => {
    // The heat map takes the arrow keys and Escape while a phrase is chosen.
    event.stopPropagation();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  byId("count").addEventListener("change", again);
  byId("type").addEventListener("change", again);
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", event => event.target.files[0] && use(event.target.files[0]));
  byId("chosen").lastElementChild.addEventListener("click", () => {
    use(null);
    byId("text").focus();
  });
  byId("sample").addEventListener("click", () => {
    use(null);
    byId("text").value = SAMPLE;
    form.requestSubmit();
  });
  byId("copy").addEventListener("click", async () => {
    getSelection().selectAllChildren(command);
    // A browser offers the clipboard only to HTTPS and to loopback.
    const copied = await navigator.clipboard?.writeText(command.textContent).then(() => true, () => false);
    byId("copy").textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  });

  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, event => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") use(event.dataTransfer.files[0]);
    });
  }
}
