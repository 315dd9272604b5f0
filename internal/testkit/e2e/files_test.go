package e2e

import (
	"encoding/base64"
	"testing"
)

// drop lets a file go over the page.
func (p page) drop(name string, content []byte) {
	p.Helper()
	p.await(`document.readyState === "complete" && $("#opener")`)
	p.expect(`(() => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));
		return !document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	})()`, base64.StdEncoding.EncodeToString(content), name)
}

func (p page) paste(text string) {
	p.Helper()
	p.expect(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text", %q);
		return document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
	})()`, text)
}

// copiedBy clicks a button, and returns what it gave to the clipboard, which all tests share.
func (p page) copiedBy(selector string) string {
	p.Helper()
	p.expect(`(window.copied = "", navigator.clipboard.write = async ([item]) => { window.copied = await (await item.getType("text/plain")).text(); })`)
	p.click(selector)
	p.await(`copied`)
	return eval[string](p, `copied`)
}

// savedBy clicks a button, and returns the file that it gave to the browser.
func (p page) savedBy(selector string) (name string, content []byte) {
	p.Helper()
	p.expect(`(window.savedAs = "", URL.createObjectURL = (blob) => ((window.blob = blob), "#"),
		HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download; })`)
	p.click(selector)
	p.await(`savedAs`)
	encoded := eval[string](p, `btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (b) => String.fromCharCode(b)).join(""))`)
	content, err := base64.StdEncoding.DecodeString(encoded)
	p.must(nil, err)
	return eval[string](p, `savedAs`), content
}

func TestADroppedFileThatIsNoGameIsExplained(t *testing.T) {
	t.Parallel()
	p := desktop(t, startSite(t).URL)
	p.drop(markup+".json", []byte("\n"+`{"board":{"width":3}}`))
	p.awaitText("#opener-status", markup+".json line 2: the board has no width or no height")
	p.expect(`!$("#opener img") && !text("#opener-size-row")`)

	p.drop("frames.json", []byte(`{"Count":1,"Frames":[{"Turn":4,"Snakes":[{"ID":"a","Health":9,"Body":[{"X":1,"Y":1}]}]}]}`))
	p.awaitText("#opener-status", "size is unknown")
	p.click("#opener-size")
	p.press("7x9\r")
	p.awaitText("#setup", "7×9")
	p.expect(`text("#turn") === "4" && !text("#review") && !text("#transport")`)
}
