package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"hitung/kernel/web"
)

// pageScript keeps the engine of hitung.html for the sweep, and lays out what a cell shows under the page's own style.
const pageScript = `Object.defineProperty(window, "hitung", {
  set(given) { window.host = given }, get: () => ({ kind: host.kind, start: () => new Promise(() => {}) }) });
window.book = (sources) => ({ path: "n.ipynb", cells: sources.map((source, i) => ({ id: "c" + i, kind: "code", source })) });
window.show = async (sources) => {
  let html = "";
  const ran = await host.call("run", { notebook: book(sources), cell: "c" + (sources.length - 1), asked: true }, "en",
    (event) => event.sections?.forEach(({ heading, pieces }) => [heading, ...pieces].forEach((one) => (html += one?.html ?? ""))));
  document.body.innerHTML = '<div class="result">' + html + "</div>";
  if (ran.problem) throw ran.problem;
  return document.body.offsetHeight;
};
window.word = (sources) => host.call("export", { notebook: book(sources), format: "docx" }, "en");
window.timed = async (act) => {
  const began = performance.now();
  const answer = await act().then(() => "", (problem) => problem.message);
  return { seconds: (performance.now() - began) / 1000, answer };
}`

// A pageTab is hitung.html with a table loaded. It is opened when first used.
type pageTab struct {
	bench      *bench
	file, load string

	tab context.Context
	end func()
}

func (p *pageTab) open() error {
	address, pageErr := p.bench.singleFile()
	content, fileErr := os.ReadFile(filepath.Join(p.bench.tables, p.file))
	put, putErr := json.Marshal(web.Putting{Path: p.file, Content: content})
	if err := errors.Join(pageErr, fileErr, putErr); err != nil {
		return err
	}
	p.tab, p.end = newTab(context.Background())
	_, err := chromedp.Call(p.tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: pageScript})
	if err := errors.Join(err, chromedp.Do(p.tab, chromedp.Navigate(address))); err != nil {
		return err
	}
	_, err = p.time(fmt.Sprintf(`host.start(() => {}).then(() => host.call("put", %s, "en")).then(() => show([%q]))`, put, p.load))
	return err
}

func (p *pageTab) close() {
	if p.tab != nil {
		p.end()
	}
}

// The engine remembers results, so these are timed once.
func (p *pageTab) show(code string) (result, error) {
	return p.time(fmt.Sprintf("show([%q, %q])", p.load, code))
}

func (p *pageTab) export(code string) (result, error) {
	return p.time(fmt.Sprintf("word([%q, %q])", p.load, code))
}

func (p *pageTab) time(promise string) (result, error) {
	if p.tab == nil {
		if err := p.open(); err != nil {
			return result{}, err
		}
	}
	r, err := chromedp.Run(p.tab, chromedp.Evaluate[result]("timed(() => "+promise+")", chromedp.EvalAwaitPromise))
	if r.Answer != "" {
		return r, errors.New(r.Answer)
	}
	return r, err
}
