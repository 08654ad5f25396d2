// Connects the page to its engine, and puts the Host of ui/src/messages.ts in window.hitung.
// The engine is a worker if the page carries one, and otherwise the server that sent the page.
(() => {
  "use strict";

  const texts = {
    server: {
      en: "hitung web is not answering. Start it again, and open the address that it prints.",
      id: "hitung web tidak menjawab. Jalankan lagi, lalu buka alamat yang ditampilkannya.",
    },
    worker: {
      en: "The engine has stopped, perhaps for lack of memory.",
      id: "Mesin hitung berhenti, mungkin karena kekurangan memori.",
    },
    fetch: {
      en: "The engine could not be fetched. Connect to the internet for the first visit, and reload.",
      id: "Mesin hitung tidak dapat diunduh. Sambungkan internet untuk kunjungan pertama, lalu muat ulang.",
    },
    start: {
      en: "This browser cannot start the engine. Use a recent Chrome, Edge, Firefox or Safari.",
      id: "Peramban ini tidak dapat menjalankan mesin hitung. Gunakan Chrome, Edge, Firefox, atau Safari terbaru.",
    },
  };

  function dead(cause) {
    const message = texts[cause][document.documentElement.lang] ?? texts[cause].en;
    return { code: "dead", message, text: message };
  }

  const textOf = (id) => document.getElementById(id)?.textContent;

  // Calls that have not ended, by id.
  const waiting = new Map();
  let lastID = 0;

  function receive(line) {
    const event = JSON.parse(line);
    const call = waiting.get(event.id);
    if (!call) return;
    if (!event.problem && !event.result) return call.onEvent?.(event);
    waiting.delete(event.id);
    if (event.problem) call.reject(event.problem);
    else call.resolve(event.result);
  }

  function abandon(ids, cause) {
    for (const id of [...ids]) {
      waiting.get(id)?.reject(dead(cause));
      waiting.delete(id);
    }
  }

  function serverEngine() {
    const key = "hitung-token";
    let token = "";
    let tab = "";

    // The token is kept for reloads and other tabs. Where storage is refused, it stays in the address.
    function takeToken() {
      const given = new URLSearchParams(location.hash.slice(1)).get("token");
      token = given ?? token;
      try {
        if (given) localStorage.setItem(key, given);
        token = localStorage.getItem(key) ?? token;
        if (given) history.replaceState(history.state, "", location.pathname + location.search);
      } catch {}
    }

    const ask = (method, more) => fetch("engine", { method, headers: { Authorization: `Bearer ${token}`, "Hitung-Tab": tab }, ...more });
    const leave = () => tab && ask("DELETE", { keepalive: true }).catch(() => {});

    async function stream(request) {
      const response = await ask("POST", { body: request });
      if (!response.ok) return;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let partial = "";
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        const lines = read.value.split("\n");
        lines[0] = partial + lines[0];
        partial = lines.pop();
        lines.forEach(receive);
      }
    }

    takeToken();
    addEventListener("hashchange", takeToken);
    addEventListener("pagehide", (event) => event.persisted || leave());
    return {
      kind: "server",
      async start() {
        leave();
        abandon(waiting.keys(), "server");
        takeToken();
        tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
        const response = await ask("PUT").catch(() => null);
        if (!response?.ok) throw dead("server");
      },
      send(id, request) {
        const ended = () => abandon([id], "server");
        stream(request).then(ended, ended);
      },
    };
  }

  async function download({ file, size }, onLoading) {
    const response = await fetch(file);
    if (!response.ok) throw new Error(response.statusText);
    const reader = response.body.getReader();
    const chunks = [];
    let fetched = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      fetched += read.value.length;
      onLoading?.(fetched / size);
    }
    if (fetched !== Number(size)) throw new Error("cut short");
    return new Blob(chunks);
  }

  // Keeps the page together with its engine, so that offline.js never serves one without the other.
  async function keep(cache, file, engine) {
    if (engine) await cache.put(file, new Response(engine));
    const page = await fetch(location.href, { cache: "force-cache" }); // the copy that has just been opened
    if (!page.ok) return;
    await cache.put("./", page);
    for (const request of await cache.keys()) {
      if (request.url.endsWith(".bin") && !request.url.endsWith(file)) await cache.delete(request);
    }
    await navigator.serviceWorker.register("offline.js");
  }

  // Returns a site's engine. Without a cache, as on plain HTTP, the site works but not offline.
  async function siteEngine(about, onLoading) {
    const cache = await globalThis.caches?.open(`hitung ${new URL("./", location.href)}`).catch(() => null);
    const kept = await (await cache?.match(about.file))?.blob();
    const engine = kept ?? (await download(about, onLoading));
    if (cache) keep(cache, about.file, kept ? null : engine).catch(() => {});
    return engine;
  }

  function workerEngine(carrier) {
    const glue = textOf("hitung-glue");
    const script = URL.createObjectURL(new Blob([glue, "\n", textOf("hitung-worker")], { type: "text/javascript" }));
    let worker = null;
    let engine = null;

    function end() {
      worker?.terminate();
      worker = null;
      abandon(waiting.keys(), "worker");
    }

    return {
      kind: "wasm",
      async start(onLoading) {
        end();
        try {
          engine ??= carrier.dataset.file ? await siteEngine(carrier.dataset, onLoading) : carrier.textContent;
        } catch {
          throw dead("fetch");
        }
        onLoading?.(1);
        await new Promise((resolve, reject) => {
          const started = new Worker(script);
          started.onerror = () => {
            started.terminate();
            reject(dead("start"));
            if (worker === started) end();
          };
          started.onmessage = () => {
            started.onmessage = ({ data }) => receive(data);
            worker?.terminate();
            worker = started;
            resolve();
          };
          started.postMessage({ engine, glue });
        });
      },
      send(id, request) {
        if (worker) worker.postMessage(request);
        else abandon([id], "worker");
      },
    };
  }

  const carrier = document.getElementById("hitung-engine");
  const { kind, start, send } = carrier ? workerEngine(carrier) : serverEngine();
  window.hitung = {
    kind,
    start,
    shared: JSON.parse(textOf("hitung-shared") ?? "null") ?? undefined,
    call: (op, args, lang, onEvent) =>
      new Promise((resolve, reject) => {
        const id = ++lastID;
        waiting.set(id, { resolve, reject, onEvent });
        send(id, JSON.stringify({ id, op, lang, args }));
      }),
  };
})();
