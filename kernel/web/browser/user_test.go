package browser_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"hitung/data/need"
	kt "hitung/kernel/internal/kerneltest"
	"hitung/kernel/web"
	"hitung/kernel/web/server"
	"hitung/notebooks"
)

// helpers are in every page that a user opens. They find things as a reader does, by their text.
const helpers = `
window.$ = (selector) => document.querySelector(selector);
window.$$ = (selector) => [...document.querySelectorAll(selector)];
window.textOf = (selector) => $$(selector).map((e) => e.textContent.trim()).join("|");
window.button = (label) => {
  const begun = $$("button:enabled").filter((b) => b.textContent.startsWith(label) && b.checkVisibility());
  return begun.findLast((b) => b.textContent == label) ?? begun[0];
};
window.faults = [];
window.workers = [];
addEventListener("error", (e) => faults.push(e.message));
addEventListener("unhandledrejection", (e) => faults.push(e.reason.message));
addEventListener("securitypolicyviolation", (e) => faults.push(e.effectiveDirective));
window.Worker = class extends Worker { constructor(script) { super(script); workers.push(this) } };`

// A user works the page in one tab, with the keyboard, buttons and dropped files.
type user struct {
	hostTab
	browser   context.Context
	address   string
	downloads string
}

// visit opens an address in a new tab. The scripts run before the page's own.
func visit(t *testing.T, chrome context.Context, address string, scripts ...string) user {
	ctx, cancel := chromedp.NewContext(chrome)
	t.Cleanup(cancel)
	source := helpers + strings.Join(scripts, ";")
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	kt.Must(t, err)
	u := user{hostTab{t, ctx}, chrome, address, t.TempDir()}
	u.do(chromedp.Navigate(address))
	u.toFront()
	return u
}

// serve starts the engine of "hitung web" on a new folder.
func serve(t *testing.T) (s *server.Server, dir string) {
	dir = t.TempDir()
	runtime, err := built() // now, as a page would give up waiting for the compiler
	kt.Must(t, err)
	blank := sync.OnceValues(func() ([]byte, error) { return runtime.Single(), nil })
	s, err = server.Start(0, web.Config{Storage: web.Disk{dir}, Examples: notebooks.Examples, MaxFile: server.MaxFile, Blank: blank})
	kt.Must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s, dir
}

func visitFile(t *testing.T, scripts ...string) user {
	chrome := chromium(t)
	runtime, err := built()
	kt.Must(t, err)
	return visit(t, chrome, singleFile(t, runtime.Single()), scripts...)
}

// inBothEngines runs a test on the served page, and on hitung.html from file://.
func inBothEngines(t *testing.T, test func(t *testing.T, u user)) {
	t.Run("server", func(t *testing.T) {
		s, _ := serve(t)
		test(t, visit(t, chromium(t), s.Address()))
	})
	t.Run("wasm", func(t *testing.T) { test(t, visitFile(t)) })
}

func (u user) do(action chromedp.Action[chromedp.Void]) {
	u.t.Helper()
	kt.Must(u.t, chromedp.Do(u.ctx, action))
}

func (u user) toFront() {
	_, err := chromedp.Call(u.ctx, page.BringToFront, struct{}{})
	kt.Must(u.t, err)
}

// await waits until an expression holds. If it never does, the test ends with what the page says.
func (u user) await(condition string, arg ...any) {
	u.t.Helper()
	for start := time.Now(); u.eval("!!("+condition+")", arg...) != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			u.t.Fatalf("still waiting for %s %v in:\n%.2000s", condition, arg, u.eval(`faults + $$("main, .banner, .notice, dialog").map((e) => e.innerText.replace(/\s+/g, " "))`))
		}
	}
}

func (u user) sees(selector, text string) {
	u.t.Helper()
	u.await(fmt.Sprintf("textOf(%q).includes(arg)", selector), text)
}

// shows waits until nothing runs and the cells' results, joined by |, are just these.
func (u user) shows(results string) {
	u.t.Helper()
	u.await(`!$(".cell.running, .cell.waiting") && textOf(".result") == arg`, results)
}

func (u user) click(label string) {
	u.t.Helper()
	u.await("button(arg)", label)
	u.eval("(button(arg).focus(), button(arg).click())", label)
}

func (u user) press(keys string, modifiers ...chromedp.Modifier) {
	u.t.Helper()
	u.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// write puts text in place of all that the focused editor holds.
func (u user) write(text string) {
	u.t.Helper()
	u.await(`document.activeElement.matches(".cm-content")`)
	u.press("a", chromedp.ModifierCtrl)
	_, err := chromedp.Call(u.ctx, input.InsertText, input.InsertTextParams{Text: text})
	kt.Must(u.t, err)
}

// edit goes into the editor of a cell, counted from 0.
func (u user) edit(cell int) {
	u.t.Helper()
	u.await(`$$(".cell")[arg]`, cell)
	u.eval(`$$(".cell")[arg].focus()`, cell)
	// Only the key goes down: chromedp would also type a line end, into the editor that the key has just focused.
	_, err := chromedp.Call(u.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: "Enter"})
	kt.Must(u.t, err)
	u.await(`document.activeElement.matches(".cm-content")`)
}

// change types a cell anew and runs it.
func (u user) change(cell int, code string) {
	u.t.Helper()
	u.edit(cell)
	u.write(code)
	u.press(kb.Enter, chromedp.ModifierCtrl)
}

// begin starts a notebook, and types and runs its cells.
func (u user) begin(cells ...string) {
	u.t.Helper()
	u.click("New notebook")
	u.edit(0)
	for i, code := range cells {
		u.write(code)
		u.press(kb.Enter, chromedp.ModifierShift)
		u.await(`$$(".cell")[arg]?.contains(document.activeElement)`, i+1)
	}
}

func (u user) drop(files ...web.File) {
	u.t.Helper()
	u.await(`$("main") && !$(".awaited")`)
	u.eval(`{
	  const dataTransfer = new DataTransfer();
	  for (const { path, content } of arg) dataTransfer.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], path));
	  $("main").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	}`, files)
}

// download clicks buttons, and returns the file with this extension that then arrives.
func (u user) download(extension string, labels ...string) web.File {
	u.t.Helper()
	allowed := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: u.downloads}
	_, err := chromedp.Call(u.ctx, browser.SetDownloadBehavior, allowed)
	kt.Must(u.t, err)
	for _, label := range labels {
		u.click(label)
	}
	var names []string
	kt.Eventually(u.t, "a download of "+extension, func() bool {
		names, _ = filepath.Glob(filepath.Join(u.downloads, "*"+extension))
		return len(names) > 0 && kt.Read(u.t, names[0]) != ""
	})
	file := web.File{Path: filepath.Base(names[0]), Content: []byte(kt.Read(u.t, names[0]))}
	kt.Must(u.t, os.Remove(names[0]))
	return file
}

func (u user) reload() {
	u.t.Helper()
	// While a write to storage is under way the page would ask before leaving, and nobody is there to answer.
	u.await(`dispatchEvent(new Event("beforeunload", { cancelable: true }))`)
	u.eval(`addEventListener("beforeunload", (e) => e.stopImmediatePropagation(), true)`)
	u.do(chromedp.Reload())
}

// hasNoFaults holds that no script has failed, and that the page has tried nothing that its policy forbids.
func (u user) hasNoFaults() {
	u.t.Helper()
	kt.Equal(u.t, u.eval("faults"), "")
}

// isAccessible holds that axe-core finds nothing serious, and that the page is no wider than its window.
func (u user) isAccessible() {
	u.t.Helper()
	if u.eval("typeof axe") == "undefined" {
		source, err := os.ReadFile(filepath.Join("..", "ui", "node_modules", "axe-core", "axe.min.js"))
		if err != nil {
			need.Absent(u.t, `axe-core, which "npm ci" installs in kernel/web/ui,`)
		}
		u.eval("{" + string(source) + "\n}")
	}
	kt.Equal(u.t, u.eval(`axe.run({ resultTypes: ["violations"] }).then(({ violations }) =>
	  violations.filter((v) => /serious|critical/.test(v.impact)).map((v) => v.id + " " + v.nodes[0].html))`), "")
	kt.Equal(u.t, u.eval("document.documentElement.scrollWidth <= innerWidth"), "true")
}
