package browser_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"hitung/data/need"
	kt "hitung/kernel/internal/kerneltest"
	"hitung/kernel/web"
	"hitung/kernel/web/bundle"
	"hitung/notebooks"
)

var built = sync.OnceValues(func() (web.Runtime, error) { return bundle.Runtime(context.Background()) })

// chromium starts a browser that can reach only this computer.
func chromium(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(need.Program(t, "chromium")), chromedp.WindowSize(1200, 900),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	kt.Must(t, chromedp.Do(ctx))
	return ctx
}

// takeHost keeps the host for the test, and leaves the page waiting for ever.
const takeHost = `Object.defineProperty(window, "hitung", {
  set(given) { window.host = given }, get: () => ({ kind: host.kind, start: () => new Promise(() => {}) }) });
window.book = (...sources) => ({ path: "n.ipynb", cells: sources.map((source, i) => ({ id: "c" + i, kind: "code", source })) });
window.run = async (notebook, cell, onEvent) => {
  let html = "";
  const ran = await host.call("run", { notebook, cell, asked: true }, "en", (e) => { html += e.sections?.[0].pieces[0].html ?? ""; onEvent?.(e) });
  return ran.problem?.text ?? html.replace(/<[^>]*>/g, "").trim();
}`

// A hostTab is a page whose engine the test talks to directly.
type hostTab struct {
	t   *testing.T
	ctx context.Context
}

func openHost(t *testing.T, browser context.Context, address string) hostTab {
	ctx, cancel := chromedp.NewContext(browser)
	t.Cleanup(cancel)
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: takeHost})
	kt.Must(t, err)
	kt.Must(t, chromedp.Do(ctx, chromedp.Navigate(address)))
	tab := hostTab{t, ctx}
	tab.eval("host.start((fraction) => (window.loading ??= []).push(fraction))")
	return tab
}

// eval returns the value of an expression as text, after waiting for it. It knows the given value as arg.
func (h hostTab) eval(expression string, arg ...any) string {
	h.t.Helper()
	encoded, _ := json.Marshal(append(arg, nil)[0])
	ctx, cancel := context.WithTimeout(h.ctx, 2*time.Minute)
	defer cancel()
	script := fmt.Sprintf("(async (arg) => %s)(%s).then(String, (e) => { throw e.text ?? e })", expression, encoded)
	result, err := chromedp.Run(ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	kt.Must(h.t, err)
	return result
}

// singleFile writes a page to a file, and returns its address.
func singleFile(t *testing.T, content []byte) string {
	name := filepath.Join(t.TempDir(), "hitung.html")
	kt.Must(t, os.WriteFile(name, content, 0o600))
	return "file://" + name
}

func TestTheEngineInOneFile(t *testing.T) {
	browser := chromium(t)
	runtime, err := built()
	kt.Must(t, err)
	address := singleFile(t, runtime.Single())
	tab := openHost(t, browser, address)

	t.Run("shipped notebooks verify", func(t *testing.T) {
		tab.t = t
		names, _ := fs.Glob(notebooks.Examples, "*/*.ipynb")
		english, _ := fs.Glob(notebooks.Examples, "en/*.ipynb") // a translation calculates the same
		for _, name := range english {
			content, _ := fs.ReadFile(notebooks.Examples, name)
			verdict := tab.eval(`host.call("verify", arg, "en").then((v) => v.details.concat(v.status))`, web.File{Path: name, Content: content})
			hasGoCells := strings.Contains(name, "gonb") && strings.HasSuffix(verdict, "partly")
			if verdict != "ok" && !hasGoCells {
				t.Errorf("%s: %s", name, verdict)
			}
		}
		kt.Equal(t, tab.eval(`host.call("hello", {}, "en").then((g) => g.examples.length)`), strconv.Itoa(len(names)-1)) // all but GoNB's
	})
	t.Run("stop comes through with progress", func(t *testing.T) {
		tab.t = t
		tab.eval(`window.slow = book("x = 21", arg, "x * 2")`, kt.Endless)
		kt.Contains(t, tab.eval(`run(slow, "c1", (e) => e.progress && host.call("stop", {}, "en"))`), "Stopped")
		kt.Equal(t, tab.eval(`run(slow, "c2")`), "42")
	})
	t.Run("code as deep as the limits allow fits the stack", func(t *testing.T) {
		tab.t = t
		chain := func(n int) string {
			code := "x0 = 0;\n"
			for i := range n {
				code += fmt.Sprintf("x%d = round(abs(x%d) + 1);\n", i+1, i)
			}
			return code
		}
		for range 2 { // worked out, then found to be current
			kt.Equal(t, tab.eval(`run(book(arg, "x9000 / 100"), "c1")`, chain(9000)), "90")
		}
		kt.Equal(t, tab.eval(`run(book(arg), "c0")`, "0"+strings.Repeat(" + 0.5", 1990)), "995")
		kt.Equal(t, tab.eval(`run(book(arg), "c0")`, strings.Repeat("abs(", 199)+"1"+strings.Repeat(")", 199)), "1")
	})
	t.Run("a restart ends what was running", func(t *testing.T) {
		tab.t = t
		kt.Equal(t, tab.eval(`Promise.all([run(slow, "c1").catch((p) => p.code), host.start()]).then((all) => all[0])`), "dead")
		kt.Equal(t, tab.eval(`run(slow, "c2")`), "42")
	})
	t.Run("the policy stops other scripts and loads", func(t *testing.T) {
		tab.t = t
		const violated = `new Promise((resolve) => { document.onsecuritypolicyviolation = (e) => resolve(e.effectiveDirective); %s })`
		kt.Equal(t, tab.eval(fmt.Sprintf(violated, `document.body.append(Object.assign(document.createElement("script"), { text: "1" }))`)),
			"script-src-elem")
		kt.Equal(t, tab.eval(fmt.Sprintf(violated, `new Image().src = "beside.png"`)), "img-src")
	})
	t.Run("a shared page runs with its data", func(t *testing.T) {
		tab.t = t
		tab.eval(`host.call("put", arg, "en")`, web.Putting{Path: "d.csv", Content: []byte("a,b\n40,1\n2,1\n")})
		encoded := tab.eval(`host.call("export", { notebook: book('sum(load("d.csv").a)'), format: "share" }, "en").then((x) => x.content)`)
		shared, err := base64.StdEncoding.DecodeString(encoded)
		kt.Must(t, err)
		colleague := openHost(t, browser, singleFile(t, shared))
		kt.Equal(t, colleague.eval(`host.call("open", host.shared, "en").then((n) => run(n, "c0"))`), "42")
	})
}

func TestTheSiteWorksOfflineAfterOneVisit(t *testing.T) {
	browser := chromium(t)
	runtime, err := built()
	kt.Must(t, err)
	files := runtime.Site()
	var sent atomic.Int64
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/class/")
		if name == "" {
			name = "index.html"
		}
		sent.Add(int64(len(files[name])))
		http.ServeContent(w, r, name, time.Time{}, strings.NewReader(string(files[name])))
	}))
	defer site.Close()

	first := openHost(t, browser, site.URL+"/class/")
	kt.Equal(t, first.eval("loading[0] < 1 && loading.at(-1)"), "1")
	first.eval("navigator.serviceWorker.ready")
	t.Log("bytes of the first visit:", sent.Load())
	if sent.Load() > 13e6 {
		t.Errorf("the first visit took %d bytes", sent.Load())
	}
	site.Close()
	kt.Equal(t, openHost(t, browser, site.URL+"/class/index.html").eval(`run(book("6 * 7"), "c0")`), "42")
}
